"""Member access: `a.b` and `a[b]`."""

from tree_sitter import Node

from codekb_extract.subjects.code.expressions import Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.typescript.libraries import library_name
from codekb_extract.subjects.code.languages.typescript.names import Names, local
from codekb_extract.subjects.code.languages.typescript.narrowing import Narrowing
from codekb_extract.subjects.code.languages.typescript.receivers import Receivers
from codekb_extract.subjects.code.languages.typescript.syntax import (
    field,
    has_type,
    name_of,
    string_index,
)
from codekb_extract.subjects.code.languages.typescript.values import item
from codekb_extract.subjects.code.scopes import Parts
from codekb_extract.subjects.code.tables import CALL, VALUE


class Members:
    def __init__(
        self, reader: Language, names: Names, receivers: Receivers, narrowing: Narrowing
    ) -> None:
        self._reader, self._build = reader, reader.build
        self._names, self._receivers, self._narrowing = names, receivers, narrowing

    def value_of_member_expression(self, node: Node, spaces: int) -> Value:
        # In `typeof a.b.c`, the grammar gives `b` as the field `property` of the whole.
        reader, last = self._reader, node.child(node.child_count - 1)
        if last is None:
            return None
        name = reader.text(last)
        may_be_narrowed = name in self._narrowing.member_names and spaces != CALL
        if may_be_narrowed and (narrowed := local(reader, reader.text(node), node)):
            return reader.bound_value(narrowed)
        return self._declared_member(node, name, spaces)

    def _declared_member(self, node: Node, name: str, spaces: int) -> Value:
        reader, receiver = self._reader, field(node, "object")
        if name == "exports" and self._names.is_commonjs and reader.text(node) == "module.exports":
            return self._names.exports()
        if name == "prototype":
            return self._build.result(reader.value_of(receiver))
        if name == "constructor":
            return reader.value_of(receiver)
        is_react = reader.data.startswith(b"React.", node.start_byte)
        if is_react and has_type(receiver, "identifier") and library_name(reader, node):
            # The stub has no modules, so `React.useRef` is read as the imported `useRef` is.
            return self._build.named(name, self._build.module("react", name), spaces)
        spaces = (CALL if spaces == CALL else VALUE) | self._receivers.side(receiver)
        return self._build.member(receiver and reader.receiver_value(receiver), name, spaces)

    def read_property(self, node: Node, parts: Parts, variant: str) -> None:
        reader = self._reader
        if node.id in reader.ignored or not (last := node.child(node.child_count - 1)):
            return
        # A member that a test has narrowed is still a mention of its declaration.
        if (name := reader.text(last)) in self._narrowing.member_names:
            value = self._declared_member(node, name, VALUE)
        else:
            value = reader.value_of(field(node, "object") if name == "prototype" else node)
        reader.mention_member(node, value, name, last)

    def read_indexed(self, node: Node, parts: Parts, variant: str) -> None:
        """`a["b"]` names a member as `a.b` does."""
        reader, holder = self._reader, field(node, "object")
        if node.id not in reader.ignored and (name := string_index(reader, node)):
            spaces = VALUE | self._receivers.side(holder)
            reader.mention(self._build.member(reader.value_of(holder), name, spaces), name, node)

    def value_of_subscript_expression(self, node: Node, spaces: int) -> Value:
        reader, holder, index = self._reader, field(node, "object"), field(node, "index")
        receiver = reader.value_of(holder)
        if receiver is None or index is None:
            return None
        if index.type == "number" and reader.text(index).isdecimal():
            return item(self._build, receiver, int(reader.text(index)[:9]))
        keys = ["[]"]
        if index.type == "string":
            keys.append(name_of(reader, index))
        elif index.type == "identifier" and self._is_declared(index):
            keys.append(f"[{reader.text(index)}]")  # A member whose key is a constant symbol.
        spaces = VALUE | self._receivers.side(holder)
        return self._build.union([self._build.member(receiver, key, spaces) for key in keys])

    def _is_declared(self, name: Node) -> bool:
        binding = local(self._reader, self._reader.text(name), name)
        return binding is None or binding.declaration is not None
