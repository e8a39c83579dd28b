"""What the names of one Python file stand for, as far as that file alone can tell."""

import ast
import re
import warnings
from collections.abc import Iterator
from itertools import filterfalse
from operator import attrgetter
from typing import NamedTuple

from tree_sitter import Node

BRANCHES = frozenset(
    {
        *("if_statement", "elif_clause", "else_clause", "with_statement", "block", "ERROR"),
        *("try_statement", "except_clause", "finally_clause", "for_statement"),
    }
)
IS_EXTRA = attrgetter("is_extra")
KEYWORDS = {"true": True, "false": False}
PLAIN_STRING = re.compile(rb"""'[^'\\\n]*'|"[^"\\\n]*\"""")
LONGEST_VALUE = 10_000


class Imported(NamedTuple):
    """A string that is partly in other files. Each such part is written `{module.NAME}`."""

    template: str


class Arguments(NamedTuple):
    positional: list[Node]
    named: dict[str, Node]

    def get(self, name: str, position: int | None = None) -> Node | None:
        if position is not None and position < len(self.positional):
            return self.positional[position]
        return self.named.get(name)


def text(node: Node | None) -> str:
    return (node.text or b"").decode() if node else ""


def operands(node: Node | None) -> list[Node]:
    return [*filterfalse(IS_EXTRA, node.named_children)] if node else []


def statements(body: Node | None) -> Iterator[Node]:
    """The statements that run with a module's or a class's body, in every branch that can."""
    pending = body.named_children[::-1] if body else []
    while pending:
        node = pending.pop()
        kind = node.type
        if kind == "if_statement" and text(node.named_children[0]).endswith("TYPE_CHECKING"):
            pending += node.children_by_field_name("alternative")[::-1]
        elif kind in BRANCHES:
            pending += node.named_children[::-1]
        elif kind == "expression_statement":
            yield from node.named_children
        else:
            yield node


def undecorated(statement: Node) -> tuple[Node, list[Node]]:
    """A statement, and the expressions of its decorators."""
    if statement.type != "decorated_definition":
        return statement, []
    *decorators, definition = operands(statement)
    return definition, [part for decorator in decorators for part in operands(decorator)]


def assigned(statement: Node) -> Iterator[tuple[Node, Node]]:
    """Each plain name that a statement assigns, with the value: `a = b = 1` has two."""
    targets = []
    value: Node | None = statement
    while value and value.type == "assignment":
        targets.append(value.child_by_field_name("left"))
        value = value.child_by_field_name("right")
    while value and value.type == "parenthesized_expression" and operands(value):
        value = operands(value)[0]
    for target in targets:
        if value and target and target.type == "identifier":
            yield target, value


def arguments(call: Node) -> Arguments:
    found = Arguments([], {})
    for argument in operands(call.child_by_field_name("arguments")):
        kind = argument.type
        if kind == "keyword_argument":
            parts = operands(argument)
            found.named[text(parts[0])] = parts[-1]
        elif kind != "dictionary_splat":
            found.positional.append(argument)
    return found


class Scope:
    """The aliases and constants of a module, or of a class within it."""

    def __init__(self, outer: "Scope | None" = None) -> None:
        self.aliases: dict[str, str] = dict(outer.aliases) if outer else {}
        self.constants: dict[str, object] = dict(outer.constants) if outer else {}

    def assign(self, name: str, value: Node) -> None:
        alias = self.dotted_name(value)
        self.constants[name] = self.value(value)
        if alias:
            self.aliases[name] = alias
        else:
            self.aliases.pop(name, None)

    def dotted_name(self, node: Node | None) -> str:
        """What a name or a chain of attributes spells, with its first part's alias undone."""
        if node is None or node.type not in ("identifier", "attribute"):
            return ""
        first, dot, rest = text(node).partition(".")
        return self.aliases.get(first, first) + dot + rest

    def callee(self, node: Node) -> str:
        return self.dotted_name(node.child_by_field_name("function")) if node.type == "call" else ""

    def value(self, node: Node | None) -> object:
        """The value of a literal, in which constants may be named, joined and formatted.

        It is None where only running the code could tell.
        """
        if node is None:
            return None
        match node.type:
            case "string":
                return self._string(node)
            case "concatenated_string":
                return _joined([self.value(part) for part in operands(node)])
            case "list" | "tuple" | "set" | "expression_list":
                return self.values(operands(node))
            case "parenthesized_expression" if operands(node):
                return self.value(operands(node)[0])
            case "dictionary":
                pairs = (self.values(operands(pair)) for pair in operands(node))
                return {p[0]: p[1] for p in pairs if len(p) == 2 and isinstance(p[0], str)}
            case "binary_operator" if text(node.child_by_field_name("operator")) == "+":
                return _joined([self.value(part) for part in operands(node)])
            case "identifier" if text(node) in self.constants:
                return self.constants[text(node)]
            case "identifier" | "attribute" if text(node).partition(".")[0] in self.aliases:
                return Imported("{" + self.dotted_name(node) + "}")
            case "integer":
                return text(node) != "0"
        return KEYWORDS.get(node.type)

    def values(self, nodes: list[Node]) -> list[object]:
        """The values of a list's items or of a call's arguments, with `*names` spread."""
        found: list[object] = []
        for node in nodes:
            if node.type != "list_splat":
                found.append(self.value(node))
            elif isinstance(spread := self.value(operands(node)[0]), list):
                found += spread
        return found[:LONGEST_VALUE]

    def _string(self, node: Node) -> object:
        if plain := PLAIN_STRING.fullmatch(node.text or b""):
            return plain[0][1:-1].decode()[:LONGEST_VALUE]
        start, *parts = node.named_children
        if b"\\" not in (node.text or b"") or "f" in text(start).lower():
            return _joined(
                [
                    self.value(operands(part)[0]) if part.type == "interpolation" else text(part)
                    for part in parts
                    if part.type != "string_end"
                ]
            )
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.literal_eval(text(node))
        except (SyntaxError, ValueError):
            return None


def _joined(parts: list[object]) -> object:
    """Strings or lists end to end. The limit stops constants that double on every line."""
    if parts and all(isinstance(part, list) for part in parts):
        return [item for part in parts if isinstance(part, list) for item in part][:LONGEST_VALUE]
    if not all(isinstance(part, str | Imported) for part in parts):
        return None
    whole = "".join(p.template if isinstance(p, Imported) else str(p) for p in parts)
    whole = whole[:LONGEST_VALUE]
    return Imported(whole) if any(isinstance(part, Imported) for part in parts) else whole
