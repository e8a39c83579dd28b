"""Solidity's calls, its conversions, and the library functions that `using` makes members."""

from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.calls import Arguments, Site
from codekb_extract.subjects.code.evaluation import READ
from codekb_extract.subjects.code.expressions import Step, Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.scopes import Declaration, LazyType, Parts
from codekb_extract.subjects.code.tables import CALL

OPERATIONS = ("binary_expression", "unary_expression", "ternary_expression")
"""The grammar reads `a + b.c()` as `(a + b).c()`, so a call or a member is the last operand's."""
CHAINS = ("expression", "call_expression", "member_expression", "array_access", "struct_expression")


def last_operand(node: Node) -> Node:
    while node.named_child_count and node.type in ("expression", "struct_expression", *OPERATIONS):
        node = node.named_children[-1 if node.type in OPERATIONS else 0]
    return node


class Calls:
    def __init__(self, reader: Language) -> None:
        self._reader, self._build = reader, reader.build
        self._libraries: dict[Declaration, list[str]] = {}
        """The libraries that each contract, or the file, is `using`."""

    def declare_using(self, node: Node, parts: Parts, variant: str) -> None:
        reader = self._reader
        names = reader.names_in(parts["library"][0])
        self._libraries.setdefault(reader.scope.owner, []).append(names[-1])
        reader.deferred.append(partial(reader.named_type, names, parts["library"][0]))

    def attach_library_functions(self) -> None:
        """Each is a member of its first parameter's type, under a name that only `using` seeks."""
        reader = self._reader
        for function in [d for d in reader.declarations if d.role == "function"]:
            library, taken = function.parent, function.scope.parameters if function.scope else []
            if library and library.node.type == "library_declaration" and taken:
                alias = reader.declare(f"{library.name}.{function.name}", "alias", function.node)
                alias.placement, alias.is_extension = "none", True
                alias.target = partial(reader.path_to, function)
                alias.attached_to = partial(self._head_of, taken[0].type)

    def _head_of(self, type_: LazyType) -> int | None:
        return next((path for _, path, _ in self._reader.type_of(type_)), None)

    def receiver_value(self, node: Node) -> Value:
        return self._reader.value_of(last_operand(node))

    def value_of_expression(self, node: Node, spaces: int) -> Value:
        """A chain that starts with an operation is only the last operand of what is meant."""
        start = node
        while start.type in CHAINS and start.named_child_count:
            start = start.named_children[0]
        inner = self._reader.inner(node)
        return None if start.type in OPERATIONS else self._reader.value_of(inner, spaces)

    def value_of_array_access(self, node: Node, spaces: int) -> Value:
        return self._build.part(self.receiver_value(node.children[0]), "0")

    def _head(self, call: Node) -> Node:
        return last_operand(self._reader.calls[call.id][0]["callee"][0])

    def declare_call(self, node: Node, parts: Parts, variant: str) -> None:
        self._reader.ignored.add(last_operand(parts["callee"][0]).id)

    def _arguments(self, call: Node) -> Arguments:
        reader = self._reader
        holder = next((c for c in call.children if c.type == "revert_arguments"), call)
        arguments = [child for child in holder.children if child.type == "call_argument"]
        named = [c for a in arguments for c in a.children if c.type == "call_struct_argument"]
        pairs = [(reader.text(c.children[0]), c.child_by_field_name("value")) for c in named]
        return pairs or [(None, argument) for argument in arguments]

    def site(self, node: Node) -> Site:
        reader, head, arguments = self._reader, self._head(node), self._arguments(node)
        if head.type == "new_expression":
            return reader.add_call(
                reader.value_of(head), reader.names_in(head)[-1], head, arguments
            )
        at, callee = reader.callee_name(head), reader.value_of(head, CALL)
        name = reader.text(at) if at else None
        if head == at and (callee is None or self._build.names[callee] != name):
            name = None
        if at and name and node.type == "call_expression" and self._converts(name, arguments):
            reader.mention(reader.value_of(head, READ), name, at)
            return reader.add_call(callee, None, at)
        if name and head.id in reader.members:
            callee = self._with_libraries(head, name) or callee
        return reader.add_call(callee, name, at or head, arguments, is_indirect=name is None)

    @staticmethod
    def _converts(name: str, arguments: Arguments) -> bool:
        """`Token(address)` runs no constructor."""
        return name[:1].isupper() and len(arguments) == 1 and arguments[0][0] is None

    def _with_libraries(self, member: Node, name: str) -> Value:
        reader = self._reader
        holders = reader.enclosing_type(member) or reader.file, reader.file
        used = [f"{library}.{name}" for h in holders for library in self._libraries.get(h, ())]
        receiver = self.receiver_value(reader.members[member.id]["receiver"][0])
        steps = [Step("member", receiver, sought, None, None, CALL) for sought in (name, *used)]
        return self._build.first_of(name, steps) if used else None
