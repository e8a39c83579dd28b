"""The field names in a dictionary of values or a domain, wherever its parts were written."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from tree_sitter import Node

from codekb_extract.subjects.code.evaluation import READ
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.scopes import Binding, LazyValue
from codekb_extract.subjects.odoo.scope import arguments

VALUES, DOMAIN, NAMES, COMMANDS, ANYTHING = "writes", "searches", "reads", "commands", None
"""What a value is expected to be. The first three are also the role of the fields in it."""
COLLECTIONS = frozenset(
    {
        *("list", "tuple", "set", "binary_operator", "boolean_operator", "unary_operator"),
        *("parenthesized_expression", "list_splat", "dictionary_splat", "array"),
    }
)
COMPREHENSIONS = ("list_comprehension", "generator_expression")
OPERATOR = re.compile(r"""["'](?:[=!<>]=?|=\?|(?:not )?(?:in|any!?|=?i?like)|\w+_of)["']""")
COMBINER = re.compile(r"(?:\w+\.)*(?:Domain|AND|OR|dict|list)")
COMMAND = re.compile(r"(?:\w+\.)?Command\.(?:create|update)")
CHANGE = re.compile(rb"""\[["']\w+["']\] *=[^=]|\.(?:append|extend|update)\(| *[+|&]=""")
# As in "date:month", "total:sum(amount)" or "name desc, id".
FIELD_SPECIFICATION = re.compile(r"""(?:^["']|,)\s*"?(?:\w+:\w+\()?([a-z][\w.]*)(?![\w.(])""")
FIELD_PATH = re.compile(r"""["']([a-zA-Z_][\w.]*)["']""")


class Carried(NamedTuple):
    role: str | None
    via: tuple[str, ...]
    node: Node
    name: str | None
    """None where `node` is a method whose result carries names."""


class Carriers:
    """Follows a value back through the local names and the constants that it is made of."""

    def __init__(self, reader: Language, values: Mapping[Binding, LazyValue]) -> None:
        self._reader, self._values = reader, values
        self._seen: set[int] = set()

    def names_in(self, node: Node | None, role: str | None) -> list[Carried]:
        self._seen.clear()
        return [*self._follow(node, role, ())]

    def _follow(
        self, node: Node | None, role: str | None, via: tuple[str, ...]
    ) -> Iterator[Carried]:
        if node is None or node.id in self._seen:
            return
        self._seen.add(node.id)
        kind, children = node.type, self._reader.children
        if kind in COLLECTIONS:
            yield from self._items(children(node), role, via)
        elif kind in COMPREHENSIONS:
            yield from self._follow(children(node)[0], role, via)
        elif kind == "conditional_expression":
            for branch in children(node)[::2]:
                yield from self._follow(branch, role, via)
        elif kind in ("dictionary", "object") and role in (VALUES, ANYTHING):
            for item in children(node):
                if item.type == "pair":
                    yield from self._pair(item.children[0], item.children[-1], via)
                elif item.type == "dictionary_splat":
                    yield from self._follow(item, VALUES, via)
        elif kind == "string" and role == NAMES:
            for name in FIELD_SPECIFICATION.findall(self._reader.text(node)):
                yield Carried(NAMES, via, node, name)
        elif kind == "identifier":
            yield from self._variable(node, role, via)
        elif kind == "call" and role != NAMES:
            yield from self._call(node, role, via)

    def _items(
        self, items: list[Node], role: str | None, via: tuple[str, ...]
    ) -> Iterator[Carried]:
        text = self._reader.text
        is_triple = len(items) == 3
        path = FIELD_PATH.fullmatch(text(items[0])) if is_triple else None
        if is_triple and (OPERATOR.fullmatch(text(items[1])) or (path and role == DOMAIN)):
            if path and role in (DOMAIN, ANYTHING):
                yield Carried(DOMAIN, via, items[0], path[1])
                if "any" in text(items[1]):
                    yield from self._follow(items[2], DOMAIN, (*via, *path[1].split(".")))
        elif is_triple and role == COMMANDS and items[0].type == "integer":
            yield from self._follow(items[2] if text(items[0]) in "01" else None, VALUES, via)
        else:
            for item in items:
                yield from self._follow(item, role, via)

    def _pair(self, key: Node, value: Node | None, via: tuple[str, ...]) -> Iterator[Carried]:
        is_bare = key.type == "property_identifier"
        name = self._reader.text(key) if is_bare else self._reader.string_key(key)
        if name and "." not in name:
            yield Carried(VALUES, via, key, name)
            yield from self._follow(value, COMMANDS, (*via, name))

    def _call(self, call: Node, role: str | None, via: tuple[str, ...]) -> Iterator[Carried]:
        callee = call.children[0]
        written = self._reader.text(callee)
        if role == COMMANDS:
            if COMMAND.fullmatch(written):
                for values in arguments(call).positional[-1:]:
                    yield from self._follow(values, VALUES, via)
        elif COMBINER.fullmatch(written):
            yield from self._arguments(call, role, via)
        elif callee.type == "attribute" and written.endswith(".copy"):
            yield from self._follow(callee.children[0], role, via)
        elif callee.type == "attribute":
            yield Carried(role, via, callee, None)

    def _arguments(self, call: Node, role: str | None, via: tuple[str, ...]) -> Iterator[Carried]:
        given = self._reader.children(call.child_by_field_name("arguments"))
        yield from self._items(given, role, via)
        for keyword in given if role in (VALUES, ANYTHING) else ():
            if keyword.type == "keyword_argument":
                yield Carried(VALUES, via, keyword, self._reader.text(keyword.children[0]))

    def _variable(self, name: Node, role: str | None, via: tuple[str, ...]) -> Iterator[Carried]:
        bindings = self._bindings(name)
        for binding in bindings:
            values = binding.declaration.values if binding.declaration else []
            for value in (*values, self._values.get(binding, binding.value)):
                if isinstance(value, Node):
                    yield from self._follow(value, role, via)
        for target in self._changes(name, bindings):
            holder = target.parent
            statement = holder and holder.parent
            if holder and holder.type == "augmented_assignment":
                yield from self._follow(holder.children[-1], role, via)
            elif statement and statement.type == "call":
                yield from self._arguments(statement, role, via)
            elif holder and statement and role in (VALUES, ANYTHING):
                yield from self._pair(holder.children[-2], statement.children[-1], via)

    def _bindings(self, name: Node) -> list[Binding]:
        found = self._reader.find(self._reader.text(name), name.start_byte, READ)
        return found if isinstance(found, list) else []

    def _changes(self, name: Node, bindings: list[Binding]) -> Iterator[Node]:
        """The places above `name` where the same local variable is added to."""
        data, word, end = self._reader.data, name.text or b"", name.start_byte
        at = min((b.start for b in bindings if b in self._values), default=end) - 1
        while (at := data.find(word, at + 1, end)) >= 0:
            if data[at - 1] in b" \t" and CHANGE.match(data, at + len(word)):
                target = self._reader.file.node.descendant_for_byte_range(at, at + len(word))
                is_name = target is not None and target.type == "identifier"
                if target and is_name and not set(bindings).isdisjoint(self._bindings(target)):
                    yield target
