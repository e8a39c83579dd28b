"""Member access and indexing: `a.b`, `a->b`, `a[b]`, `a?.b` and `a?[b]`."""

from collections import Counter
from functools import cached_property

from tree_sitter import Node

from codekb_extract.subjects.code.expressions import Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.csharp.calls import operator_call
from codekb_extract.subjects.code.languages.csharp.library import INDEXER, NOT_NULL, UNWRAPPED
from codekb_extract.subjects.code.languages.csharp.syntax import dotted, is_qualifier, name_of
from codekb_extract.subjects.code.scopes import Parts
from codekb_extract.subjects.code.tables import CALL, STATIC, TYPE, VALUE

BINDINGS = {"member_binding_expression", "element_binding_expression"}
FRAMEWORK = (b"System.", b"global::System.")


class Members:
    def __init__(self, reader: Language) -> None:
        self._reader, self._build = reader, reader.build
        self._conditions: dict[int, Node] = {}
        """What stands before the `?` of each `?.name` and `?[index]`, by the id of what follows."""

    def declare_conditional_access(self, node: Node, parts: Parts, variant: str) -> None:
        access = node.children[-1]
        while access.type not in BINDINGS and access.children:
            access = access.children[0]
        self._conditions[access.id] = node.children[0]

    def _receiver(self, node: Node) -> Value:
        reader = self._reader
        if node.type in BINDINGS:
            return self._build.member(reader.value_of(self._conditions.get(node.id)), NOT_NULL)
        value = reader.value_of(node.children[0])
        if reader.data.startswith(FRAMEWORK, node.start_byte):
            value = self._build.union([value, self._qualified_type(node.children[0])])
        return self._build.part(value, "0") if node.children[1].type == "->" else value

    def _qualified_type(self, node: Node) -> Value:
        """A type that is named in full, as `System.IO.Path` is. The stub has no namespaces."""
        names, _ = dotted(self._reader, node)
        path = self._reader.path(names, node, TYPE) if len(names) > 1 else None
        return None if path is None else self._build.typed((("", path, None),))

    def _is_generic_type(self, access: Node) -> bool:
        """As the `A.B<T>` in `A.B<T>.C` is."""
        return access.children[-1].type == "generic_name" and is_qualifier(self._reader, access)

    def value_of_member_access_expression(self, node: Node, spaces: int) -> Value:
        reader, parts = self._reader, self._reader.members.get(node.id)
        if parts is None:
            return None
        if spaces != CALL and self._is_generic_type(node):
            return reader.instance_of(node)
        receiver, name = self._receiver(node), name_of(reader, parts["name"][0])
        if spaces == CALL and self._may_name_type(node):
            return self._build.member(receiver, name, CALL | STATIC)
        member = self._build.member(receiver, name, spaces)
        if name == "Value" and spaces != CALL:
            return self._build.union([member, self._build.member(receiver, UNWRAPPED)])
        return member

    value_of_member_binding_expression = value_of_member_access_expression

    def _may_name_type(self, access: Node) -> bool:
        """Whether the receiver is a name that is no variable. A type has no extension methods."""
        first = access.children[0]
        while first.type == "member_access_expression":
            first = first.children[0]
        if first.type != "identifier":
            return first.type in ("predefined_type", "generic_name", "alias_qualified_name")
        found = self._reader.find(name_of(self._reader, first), first.start_byte, VALUE)
        return not isinstance(found, list)

    def read_member(self, node: Node, parts: Parts, variant: str) -> None:
        reader, at = self._reader, parts["name"][0]
        if node.id in reader.ignored:
            return
        if self._is_generic_type(node):
            reader.type_of(node)
        else:
            name = name_of(reader, at)
            member = self._build.member(self._receiver(node), name, TYPE | VALUE)
            # Another file's overloads cannot be seen here, so any `Type.Name` may be some.
            is_static = node.children[0].type == "identifier" and reader.text(node)[:1].isupper()
            is_passed = is_static and (parent := node.parent) and parent.type == "argument"
            is_group = is_passed or name in self._overloaded
            reader.mention(member, name, at, reader.expected(node) if is_group else None)

    def read_reference(self, node: Node, parts: Parts, variant: str) -> None:
        """The delegate type that is wanted of a method group chooses among its overloads."""
        reader = self._reader
        if variant or node.id in reader.ignored or reader.text(node) not in self._overloaded:
            reader.read_reference(node, parts, variant)
            return
        value, name = reader.value_of(node), reader.text(node)
        if value is not None and self._build.names[value] == name:
            reader.mention(value, name, node, reader.expected(node))

    @cached_property
    def _overloaded(self) -> set[str]:
        """The names that several methods of this file have."""
        counts = Counter(d.name for d in self._reader.declarations if d.kind == "method")
        return {name for name, count in counts.items() if count > 1}

    def value_of_element_access_expression(self, node: Node, spaces: int) -> Value:
        """A range takes a slice, which has the receiver's type."""
        receiver = self._receiver(node)
        indexes = self._reader.children(node if node.type in BINDINGS else node.children[-1])
        if any(i.children and i.children[-1].type == "range_expression" for i in indexes):
            return receiver
        return operator_call(
            self._reader, self._build.member(receiver, INDEXER, CALL), node, indexes
        )

    value_of_element_binding_expression = value_of_element_access_expression
