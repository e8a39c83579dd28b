"""Turns a syntax node into a term, through the local variables of its function."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from tree_sitter import Node

from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.tables import ANY, TYPE
from codekb_extract.subjects.frameworks import strings
from codekb_extract.subjects.frameworks.names import Names
from codekb_extract.subjects.frameworks.rulebook import last_word
from codekb_extract.subjects.frameworks.syntax import Syntax
from codekb_extract.subjects.frameworks.terms import (
    UNKNOWN,
    Term,
    derived,
    either,
    joined,
)
from codekb_extract.subjects.frameworks.variables import WORD, Variables

Passed = list[tuple[str | None, Node]]
"""The keyword, if any, and the value of each argument."""
SCALARS = re.compile(r"true|false|boolean_literal|integer|number|\w*int\w*_literal")
OPERATIONS = ("binary_operator", "binary_expression", "boolean_operator")
CONDITIONALS = ("conditional_expression", "ternary_expression")
OTHER_BUILT_INS = ("format", "formatted", "nameof", "require")
OTHER_NAMES = ("this", "self", "shorthand_property_identifier", "variable_name")
CONSTANT_FILLED_IN = re.compile(r"\{([A-Z][A-Z\d_]*)\}")


class Values(Variables):
    def __init__(self, reader: Language, syntax: Syntax, names: Names) -> None:
        super().__init__(reader, syntax, names)
        self._terms: dict[int, Term] = {}
        self._assumed: dict[str, Term] = {}
        self.call_nodes: dict[Term, Node] = {}
        spelled = (*syntax.formatters, *syntax.conversions, *OTHER_BUILT_INS)
        self._built_ins = {WORD.findall(name)[-1] for name in spelled}

    def of(self, node: Node | None) -> Term:
        if node is None:
            return Term(UNKNOWN)
        key = node.id
        if key not in self._terms:
            self._terms[key] = Term(UNKNOWN)  # Whatever depends on itself is unknown.
            self._terms[key] = self._evaluate(node, node.type)
        return self._terms[key]

    def implied(self) -> Iterable[Term]:
        """Hook: what the file's definitions stand for, where no value of theirs says so."""
        return ()

    @contextmanager
    def assuming(self, variables: dict[str, Term] | None) -> Iterator[None]:
        """Meanwhile these names have these values, whatever was worked out before."""
        known = self._terms
        if variables:
            self._terms, self._assumed = {}, variables
        yield
        self._terms, self._assumed = known, {}

    def _evaluate(self, node: Node, kind: str) -> Term:
        reader, syntax = self._reader, self._syntax
        if kind in syntax.qualified:
            return self.dotted(node, ANY)
        if kind in reader.identifiers or kind in OTHER_NAMES:
            assumed = self._assumed and self._assumed.get(reader.text(node))
            return assumed or self._named(node)
        if kind in syntax.strings:
            return strings.string(reader, node, self.of)
        if kind in syntax.members:
            receiver, name = (self.child(node, which) for which in syntax.members[kind])
            return self._member(receiver, name, reader.value_of(node))
        if kind in syntax.calls or kind in syntax.creations:
            return self._call(node, kind)
        if kind in syntax.wrappers:
            return self.of(self.child(node, syntax.wrappers[kind]))
        if kind in syntax.lists or kind in syntax.objects:
            return self._collection(node)
        if kind in OPERATIONS:
            return self._operation(node)
        if kind in CONDITIONALS:
            first = node.child_by_field_name("consequence") or self.child(node, 0)
            return either([self.of(first), self.of(self.child(node, -1))])
        if SCALARS.fullmatch(kind):
            return Term("text", reader.text(node).lower())
        if node.id in reader.functions:
            return Term("closure")
        return Term(UNKNOWN, expression=reader.value_of(node))

    def _member(self, receiver: Node | None, name: Node | None, expression: int | None) -> Term:
        words = WORD.findall(self._reader.text(name)) if name else ()
        if not words:
            return Term(UNKNOWN)
        owner = self.of(receiver)
        if words[0] == "class" and owner.kind == "name":  # As in `Order::class`.
            return owner
        if owner.kind == "object" and words[0] in owner.keys:
            return owner.parts[owner.keys.index(words[0])]
        term = derived("member", owner, f".{words[0]}", words[0])
        term.expression = expression
        term.is_open = term.is_open or (term.parts[0].kind == UNKNOWN and expression is not None)
        if term.libraries:
            term.libraries = self._names.viable(term.libraries)
        return term

    # Calls

    def callee(self, node: Node) -> Term:
        """What a call, a creation or an annotation names."""
        reader, syntax, kind = self._reader, self._syntax, node.type
        head = self.child(node, (syntax.calls.get(kind) or syntax.creations[kind])[0])
        if head is None:
            return Term(UNKNOWN)
        if kind in syntax.decorators:
            return self.dotted(head, ANY, syntax.decorator_suffix)
        site = reader.sites.get(node.id)
        expression = site.callee if site else None
        if kind in syntax.creations and head.type not in syntax.members:
            return self.dotted(head, TYPE) if WORD.match(reader.text(head)) else Term(UNKNOWN)
        if receiver := next(filter(None, map(node.child_by_field_name, syntax.receiver)), None):
            return self._member(receiver, head, expression)
        term = self.of(head)
        if term.kind == "member" and expression is not None:
            term.expression = expression
        return term

    def passed(self, node: Node) -> Passed:
        """The arguments of a call. What its initializer sets counts as passed by keyword."""
        fields = self._syntax.calls.get(node.type) or self._syntax.creations[node.type]
        holder = self.child(node, fields[1])
        if holder and holder.type in self._syntax.strings:
            return [(None, holder)]
        if holder and holder.type == "token_tree":
            return self._tokens(holder)
        return [*self.items(holder), *self.items(node.child_by_field_name("initializer"))]

    def items(self, holder: Node | None) -> Iterator[tuple[str | None, Node]]:
        text, pairs = self._reader.text, self._syntax.pairs
        for item in self._reader.children(holder):
            key, value = None, item
            while fields := pairs.get(value.type):
                name, inner = (self.child(value, which) for which in fields)
                key = text(name).strip("\"'") if name else key
                if inner is None:
                    break
                value = inner
            is_short = item.type == "shorthand_property_identifier"
            yield text(item) if is_short else key, value

    def _tokens(self, tree: Node) -> Passed:
        """The literals in an attribute such as `#[route("/", method = "GET")]`."""
        found: Passed = []
        for token in self._reader.children(tree):
            if token.type in self._syntax.strings:
                sign = token.prev_sibling
                key = sign.prev_sibling if sign and sign.type == "=" else None
                found.append((self._reader.text(key) if key else None, token))
        return found

    def _call(self, node: Node, kind: str) -> Term:
        reader, syntax = self._reader, self._syntax
        callee = self.callee(node)
        if (term := self._built_in(node, callee)) is not None:
            return term
        expression = None if kind in syntax.decorators else reader.value_of(node)
        if callee.kind == UNKNOWN and kind in syntax.creations:
            return self.of(self.child(node, syntax.creations[kind][1]))
        term = derived("call", callee, "()", callee.text)
        term.expression, self.call_nodes[term] = expression, node
        return term

    def _built_in(self, node: Node, callee: Term) -> Term | None:
        """The calls that only convert or format a string."""
        syntax, name = self._syntax, callee.text
        if name is None or name not in self._built_ins:
            return None
        written = self._reader.text(node).partition("(")[0].removeprefix("new ").rstrip("! ")
        passed = self.passed(node)
        values = [self.of(value) for key, value in passed if key is None]
        receiver = callee.parts[0] if callee.kind == "member" else None
        if written in syntax.formatters and values:
            constants = CONSTANT_FILLED_IN.findall(values[0].text or "")
            paths = {name: self._reader.path([name], node) for name in constants}
            named = {name: self._names.term(path, name) for name, path in paths.items() if path}
            return strings.formatted(values[0], values[1:], named)
        if written in syntax.conversions and values:
            return values[0]
        if receiver and name in ("format", "formatted"):
            named = {key: self.of(value) for key, value in passed if key}
            return strings.formatted(receiver, values, named)
        if written == "require" and values and values[0].kind == "text":
            specifier = values[0].text or ""
            return self._required(self._reader.build.module(specifier), last_word(specifier))
        if name == "nameof":
            return Term("text", WORD.findall(self._reader.text(node))[-1])
        return receiver if name in syntax.conversions else None

    # Literals and operators

    def _collection(self, node: Node) -> Term:
        items = [*self.items(node)]
        parts = [self.of(value) for _, value in items]
        if node.type in self._syntax.objects or any(key for key, _ in items):
            return Term("object", None, parts, [key or "" for key, _ in items])
        return Term("list", None, parts)

    def _operation(self, node: Node) -> Term:
        sign = node.child_by_field_name("operator")
        operator = self._reader.text(sign) if sign else ""
        if operator not in ("+", ".", "%", "or", "||", "??"):
            return Term(UNKNOWN)
        left, right = (self.of(node.child_by_field_name(side)) for side in ("left", "right"))
        if operator in ("+", "."):
            return joined([left, right])
        if operator != "%":
            return either([left, right])
        named = dict(zip(right.keys, right.parts, strict=True)) if right.kind == "object" else {}
        return strings.formatted(left, right.parts if right.kind == "list" else [right], named)
