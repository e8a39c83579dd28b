"""Tuples and anonymous objects. A nameless type holds the names of their items."""

from collections.abc import Iterator
from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.expressions import Type, Value, generic, place
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.csharp.library import with_arity
from codekb_extract.subjects.code.languages.csharp.syntax import field, name_of
from codekb_extract.subjects.code.scopes import Declaration, LazyType, LazyValue, Parts

INFERRING = {"lambda_expression", "let_clause", "select_clause", "variable_declarator"}


def hidden_member(
    reader: Language, owner: Declaration, name: str, type_: LazyType = None, value: LazyValue = None
) -> Declaration:
    """A member that the compiler writes. It is no symbol, and yields to one that is declared."""
    member = reader.declare(name, "value", owner.node, parent=owner)
    member.type, member.values, member.preference = type_, [value], 1
    return member


def plain_tuple(length: int) -> str:
    return with_arity("ValueTuple", length)


class Tuples:
    def __init__(self, reader: Language) -> None:
        self._reader, self._build = reader, reader.build
        self._named: dict[int, Declaration] = {}
        """The type that gives names to the items, by node id."""

    def declare_tuple_type(self, node: Node, parts: Parts, variant: str) -> None:
        """A tuple with named items is a generic type that derives from the plain tuple."""
        reader = self._reader
        names = [field(element, "name") for element in reader.children(node)]
        if not any(names):
            return
        owner = self._named[node.id] = reader.declare_nameless(node)
        parameter = reader.declare("", "type_parameter", node, parent=owner)
        parameter.placement = "none"
        items = [(("", reader.path_to(parameter), place(n)),) for n in range(len(names))]
        plain = self._build.library_type(plain_tuple(len(items)), *items)
        reader.add_base(owner, lambda: plain, "delegates", node)
        for name, item in zip(names, items, strict=True):
            if name:
                hidden_member(reader, owner, name_of(reader, name), partial(tuple, item))

    def declare_anonymous_object(self, node: Node, parts: Parts, variant: str) -> None:
        """An anonymous object, or a tuple with named items."""
        reader, is_tuple = self._reader, node.type == "tuple_expression"
        if is_tuple and not self._has_item_names(node):
            return
        owner = self._named[node.id] = reader.declare_nameless(node)
        if is_tuple:
            plain = plain_tuple(len(reader.children(node)))
            reader.add_base(owner, partial(self._build.library_type, plain), "delegates", node)
        for name, value in self._named_items(node):
            if name:
                hidden_member(reader, owner, name_of(reader, name), value=value)

    def _has_item_names(self, tuple_: Node) -> bool:
        """Names that are taken from the items last only where no declared type replaces them."""
        if tuple_.parent and tuple_.parent.type in INFERRING:
            return any(name for name, _ in self._named_items(tuple_))
        return any(field(item, "name") for item in tuple_.named_children)

    def _named_items(self, node: Node) -> Iterator[tuple[Node | None, Node]]:
        """Each item's name, which is written before it or else is the last name in it."""
        name = None
        for item in self._reader.children(node):
            if item.type == "argument":
                name, item = field(item, "name"), item.children[-1]
            elif (following := item.next_sibling) and following.type == "=":
                name = item
                self._reader.ignored.add(item.id)
                continue
            yield name or self._reader.callee_name(item), item
            name = None

    def type_of_tuple_type(self, node: Node) -> Type:
        reader = self._reader
        items = [reader.type_of(field(element, "type")) for element in reader.children(node)]
        if named := self._named.get(node.id):
            return generic(reader.exact_type(named), items)
        return self._build.library_type(plain_tuple(len(items)), *items)

    def value_of_anonymous_object_creation_expression(self, node: Node, spaces: int) -> Value:
        return self._build.typed(self._reader.exact_type(self._named.get(node.id)))

    def value_of_tuple_expression(self, node: Node, spaces: int) -> Value:
        """With named items it has two types: the plain tuple, and one that holds the names."""
        items = [self._reader.value_of(item.children[-1]) for item in self._reader.children(node)]
        name = plain_tuple(len(items))
        plain = [self._build.wrap(name, place(n), item) for n, item in enumerate(items)]
        named = self.value_of_anonymous_object_creation_expression(node, spaces)
        return self._build.union([*plain, named])
