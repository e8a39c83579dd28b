"""What a file's definitions hold or return, where that is a string or comes from a library."""

import re
from bisect import bisect
from collections.abc import Iterator

from tree_sitter import Node

from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.scopes import Declaration, LazyType
from codekb_extract.subjects.frameworks.names import Names
from codekb_extract.subjects.frameworks.rulebook import Rulebook
from codekb_extract.subjects.frameworks.syntax import Syntax
from codekb_extract.subjects.frameworks.terms import UNKNOWN, Term, either
from codekb_extract.subjects.frameworks.values import OPERATIONS, Values

ADDRESS_STARTS = ("/", "http")
QUOTED_ADDRESS = re.compile(r"""["'`](?:/|http|\$\{)""")
CLASS_ATTRIBUTE = re.compile(rb"request\.(cls\.\w+) *=")
MAX_TABLE = 10_000
"""The most bytes of an object literal that is read as a table of addresses."""
MAX_ITEMS = 12
"""A longer list of strings is data, and no list of addresses or methods."""


class Definitions:
    def __init__(
        self, reader: Language, syntax: Syntax, rules: Rulebook, names: Names, values: Values
    ) -> None:
        self._reader, self._syntax, self._rules = reader, syntax, rules
        self._names, self._values = names, values
        self._textual = {*syntax.strings, *OPERATIONS}
        self._factories: set[str | None] = set()
        """The file's functions that return something of a library's."""

    def __iter__(self) -> Iterator[Term]:
        reader = self._reader
        for owner, base, _, _ in reader.bases:
            if names := self._bases(owner, base):
                yield Term("value", owner.name, names, definition=owner.number)
        calls = self._library_calls()
        has_library = bool(calls or self._names.topics or self._names_a_maker())
        # Functions come first, since a variable may hold what one of them returns.
        for declaration in sorted(reader.declarations, key=lambda d: d.role != "function"):
            if declaration.role == "value" or declaration.role == "function":
                term = self._held(declaration, calls) if has_library else None
                if term or (term := self._text(declaration)):
                    kind = "value" if declaration.role == "value" else "result"
                    if kind == "result" and term.libraries:
                        self._factories.add(declaration.name)
                    yield Term(kind, declaration.name, (term,), definition=declaration.number)
        if has_library:
            yield from self._additions()

    def _bases(self, owner: Declaration, base: LazyType) -> list[Term]:
        if owner.role != "type":
            return []
        if isinstance(base, Node) and base.type in self._syntax.members:
            names = [self._values.of(base)]  # It may be a member of a value, as `db.Model` is.
        else:
            names = self._values.types(self._reader.type_of(base))
        return [name for name in names if name.is_open or name.libraries]

    def _names_a_maker(self) -> bool:
        return not self._rules.makers.isdisjoint(self._reader.build.names.values())

    def _library_calls(self) -> list[int]:
        """Where the calls end whose names are those of a library, in order."""
        reader = self._reader
        names: set[str | None] = {*self._rules.makers, *self._names.imported}
        if b"require(" in reader.data:
            names.add(None)  # The outer call of `require("express")()` has no name.
        keys = (key for key, site in reader.sites.items() if site and site.name in names)
        ends = [reader.call_node(key).end_byte for key in keys]
        ends += (node.end_byte for term, node in self._values.call_nodes.items() if term.libraries)
        return sorted(ends)

    def _held(self, declaration: Declaration, calls: list[int]) -> Term | None:
        values, syntax = self._values, self._syntax
        is_function = declaration.role == "function"
        if is_function:
            nodes = self._returned(declaration) if _has_any(declaration.node, calls) else []
        else:
            nodes = [
                node
                for node in values.given(declaration) or self._set_later(declaration)
                if _has_any(node, calls)
                or node.type in syntax.members
                or not node.child_count
                or self._calls_factory(node)
            ]
        if not nodes and declaration.type is None:
            return None
        terms = [*map(values.of, nodes)]
        if is_function and "routes" in self._names.topics:
            terms += [router for term in terms for router in self._routers_within(term)]
        terms = [term for term in terms if self._matters(term)]
        if any(term.libraries for term in terms):
            return either(terms)
        typed = values.instances(self._reader.type_of(declaration.type))
        terms += [instance for instance in typed if instance.libraries]
        return either(terms) if terms else None

    def _calls_factory(self, node: Node) -> bool:
        may_call = bool(self._factories) and node.type in self._syntax.calls
        return may_call and self._values.of(node).text in self._factories

    def _set_later(self, variable: Declaration) -> list[Node]:
        """A field is often set in a constructor, and a test's variable in a hook."""
        holder = variable.parent if self._syntax.has_methods_within else self._reader.file
        return self._values.assigned(variable.name, holder.start, holder.end) if holder else []

    def _routers_within(self, term: Term, around: tuple[Term, ...] = ()) -> Iterator[Term]:
        """A function that returns `logged(router)` gives that router, with middleware."""
        call = None if term.libraries or term in around else self._values.call_nodes.get(term)
        for _, node in self._values.passed(call) if call else ():
            inner = self._values.of(node)
            is_router = self._rules.is_router(inner)
            yield from [inner] if is_router else self._routers_within(inner, (*around, term))

    def _matters(self, term: Term, depth: int = 0) -> bool:
        if term.libraries or (term.kind == "call" and term.text in self._rules.makers):
            return True
        if term.kind == "call" and term.text in self._factories:
            return True
        if term.kind == "name":
            return bool(self._values.local_value(term).libraries)
        may_hold = term.kind in ("list", "either", "member", "call", "maker") and depth < MAX_ITEMS
        return may_hold and any(self._matters(part, depth + 1) for part in term.parts)

    def _text(self, declaration: Declaration) -> Term | None:
        """A constant string or a short list of them, or an address that a function builds."""
        nodes = self._values.given(declaration)
        if declaration.role == "function":
            if len(nodes) != 1 or nodes[0].type not in self._textual:
                return None
            term = self._values.of(nodes[0])
            return term if _has_address(term) else None
        if not any(map(self._may_be_text, nodes)):
            return None
        term = either([*map(self._values.of, nodes)])
        if term.kind == "list" and any(part.kind != "text" for part in term.parts):
            return None
        if term.kind == "object" and not _has_address(term):
            return None
        return None if term.kind in (UNKNOWN, "call") else term

    def _may_be_text(self, node: Node) -> bool:
        kind, syntax = node.type, self._syntax
        if kind in syntax.wrappers:
            inner = self._values.child(node, syntax.wrappers[kind])
            return inner is not None and self._may_be_text(inner)
        if kind in syntax.lists:
            first = node.named_child(0) if 0 < node.named_child_count <= MAX_ITEMS else None
            return first is not None and first.type in syntax.strings
        if kind in syntax.objects:
            text = self._reader.text(node) if node.end_byte - node.start_byte < MAX_TABLE else ""
            return bool(QUOTED_ADDRESS.search(text)) and not self._reader.runs_in_order
        if kind in syntax.members or kind in self._reader.identifiers:
            return self._reader.text(node).rpartition(".")[2].isupper()  # Another constant.
        return kind in self._textual

    def _additions(self) -> Iterator[Term]:
        """`urlpatterns += [...]` and `urlpatterns.append(...)`, outside any function."""
        for node in self._statements(self._reader.file.node):
            target, added = node.child_by_field_name("left"), node.child_by_field_name("right")
            function = node.child_by_field_name("function")
            if function and self._reader.text(function).endswith((".append", ".extend")):
                target, added = function.child(0), self._values.child(node, -1)
                added = added and self._values.child(added, 0)
            elif node.type != "augmented_assignment":
                continue
            declaration = self._values.variables.get(self._reader.text(target) if target else "")
            if declaration and self._matters(term := self._values.of(added)):
                yield Term("value", declaration.name, (term,), definition=declaration.number)

    def _statements(self, holder: Node) -> Iterator[Node]:
        for node in holder.named_children if self._reader.runs_in_order else ():
            if node.type in ("expression_statement", "if_statement", "else_clause", "block"):
                yield from self._statements(node)
            else:
                yield node

    def _results(self, function: Declaration, word: bytes) -> Iterator[Node]:
        """What follows each `return` or `yield` of a function itself."""
        reader, scope = self._reader, function.scope
        position = reader.data.find(word, function.start, function.end) if scope else -1
        while position >= 0:
            keyword = function.node.descendant_for_byte_range(position, position + len(word))
            is_own = reader.scope_at(position).function() is scope
            if is_own and keyword and keyword.type == word.decode() and not keyword.is_named:
                yield from filter(None, [keyword.next_named_sibling])
            position = reader.data.find(word, position + 1, function.end)

    def _returned(self, function: Declaration) -> list[Node]:
        """The resolver keeps these only where a function declares no type."""
        nodes = self._values.given(function) or [*self._results(function, b"return")]
        if self._syntax.returns_last and function.body:
            nodes.append(function.body)
        return nodes

    def class_attributes(self, fixture: Declaration) -> Iterator[Term]:
        """What a fixture gives a test's class with `request.cls.name = value`."""
        for match in CLASS_ATTRIBUTE.finditer(self._reader.data, fixture.start, fixture.end):
            assignment = fixture.node.descendant_for_byte_range(*match.span())
            if value := assignment and assignment.child_by_field_name("right"):
                yield Term("fixture", match[1].decode(), [self._values.of(value)], definition=0)

    def fixture(self, function: Declaration, name: str | None) -> Term:
        """What a function returns or yields to the parameters that are called `name`."""
        nodes = [*self._results(function, b"return"), *self._results(function, b"yield")]
        return Term("fixture", name, [*map(self._values.of, nodes)], definition=function.number)


def _has_address(term: Term) -> bool:
    if term.kind == "text":
        return (term.text or "").startswith(ADDRESS_STARTS)
    return term.kind in ("joined", "object") and any(map(_has_address, term.parts))


def _has_any(node: Node, ends: list[int]) -> bool:
    return bisect(ends, node.start_byte) < bisect(ends, node.end_byte)
