"""Swift's names and calls."""

from tree_sitter import Node

from codekb_extract.subjects.code.calls import LAST_PARAMETER, Arguments, Site
from codekb_extract.subjects.code.evaluation import READ
from codekb_extract.subjects.code.expressions import Step, Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.swift.definitions import position_label
from codekb_extract.subjects.code.scopes import Declaration, LazyValue, Parts
from codekb_extract.subjects.code.tables import CALL, TYPE

INIT = "init"
CHAINS = ("call_expression", "navigation_expression")
OPERATIONS = frozenset(
    f"{kind}_expression"
    for kind in """additive multiplicative comparison equality conjunction disjunction infix range
    nil_coalescing ternary prefix open_start_range try await""".split()  # noqa: SIM905
) | {"bitwise_operation"}
"""The grammar reads `a + b.c()` as `(a + b.c)()`, so a call or a member is the last operand's."""


def is_operation(node: Node) -> bool:
    is_implicit_member = node.type == "prefix_expression" and node.children[0].type == "."
    return node.type in OPERATIONS and not is_implicit_member


def last_operand(node: Node) -> Node:
    while is_operation(node) and node.named_child_count:
        node = node.named_children[-1]
    return node


class Uses:
    def __init__(self, reader: Language) -> None:
        self._reader, self._build = reader, reader.build

    def named_value(self, name: str, node: Node, spaces: int) -> Value:
        """A bare name may mean a member that an extension in any file adds."""
        reader, holder = self._reader, self._reader.enclosing_type(node)
        if name == "Self":
            return reader.self_value(holder)
        found = reader.find(name, node.start_byte, spaces | CALL)
        if not isinstance(found, Declaration):
            declared = found[0].declaration
            is_global = declared and declared.parent and declared.parent.role == "namespace"
            if not (holder and is_global):
                return reader.bound_value(found[0])
        start = found if isinstance(found, Declaration) else holder or reader.file
        if holder is None or name.lstrip("_")[:1].isupper():
            return self._build.sought(name, start.number, spaces | CALL)
        path = self._build.path("scope", start.number, None, (name,), spaces | CALL)
        own = self._members(reader.self_value(holder), name, spaces)
        return self._build.first_of(name, [*own, Step("name", None, name, path, None, spaces)])

    @staticmethod
    def _members(receiver: Value, name: str, spaces: int) -> list[Step]:
        """A name that is not called means a method only where there is no property."""
        return [Step("member", receiver, name, None, None, s) for s in (spaces, CALL)]

    def receiver_value(self, node: Node) -> Value:
        node = last_operand(node)
        if node.id in self._reader.calls or node.id in self._reader.members:
            return self._chain_value(node, READ)
        return self._reader.value_of(node)

    def _chain_value(self, node: Node, spaces: int) -> Value:
        reader = self._reader
        if node.type == "prefix_expression":
            name = reader.text(reader.members[node.id]["name"][0])
            return self._build.member(self._declared_for(node), name, spaces)
        if (parts := reader.members.get(node.id)) and reader.text(parts["name"][0]) == "self":
            return self.receiver_value(parts["receiver"][0])
        if parts and spaces != CALL:
            receiver, name = (
                self.receiver_value(parts["receiver"][0]),
                reader.text(parts["name"][0]),
            )
            return self._build.first_of(name, self._members(receiver, name, spaces))
        return reader.default_value(node, spaces)

    def value_of_call_expression(self, node: Node, spaces: int) -> Value:
        """A chain that starts with an operation is only the last operand of what is meant."""
        start = node
        while start.type in CHAINS:
            start = start.children[0]
        is_operand = is_operation(start) and start.type not in (
            "try_expression",
            "await_expression",
        )
        return None if is_operand else self._chain_value(node, spaces)

    value_of_navigation_expression = value_of_call_expression

    def value_of_prefix_expression(self, node: Node, spaces: int) -> Value:
        return self._chain_value(node, spaces) if node.id in self._reader.members else None

    def _declared_for(self, node: Node) -> Value:
        """The type whose member `.name` is, where a variable or a function's result declares it."""
        while (holder := node.parent) and holder.type in CHAINS and holder.children[0] == node:
            node = holder
        before = node.prev_named_sibling
        if before and before.type == "type_annotation":
            return self._reader.instance_of(before)
        function = self._reader.scope_at(node.start_byte).function()
        is_result = holder and holder.type == "control_transfer_statement"
        if is_result and function and function.owner.scope is function:
            is_thrown = self._reader.data.startswith(b"throw", holder.start_byte if holder else 0)
            return None if is_thrown else self._reader.instance_of(function.owner.type)
        return None

    def read_member(self, node: Node, parts: Parts, variant: str) -> None:
        reader, name = self._reader, parts["name"][0]
        if node.id not in reader.ignored and reader.text(name) != "self":
            reader.mention(self._chain_value(node, READ), reader.text(name), name)

    def declare_called(self, node: Node, parts: Parts, variant: str) -> None:
        self._reader.ignored.add(last_operand(node).id)

    def site(self, node: Node, parts: Parts) -> Site:
        reader, head = self._reader, last_operand(parts["callee"][0])
        arguments = self._arguments(parts["arguments"][0])
        at = reader.inner(head) if head.type == "user_type" else reader.callee_name(head)
        if at is None:
            return reader.add_call(reader.value_of(head), None, head, arguments, is_indirect=True)
        name = reader.text(at)
        if head.type == "user_type":
            return self._creation(reader.instance_of(head), name, at, arguments)
        is_member = head.id in reader.members
        callee = self._chain_value(head, CALL) if is_member else reader.value_of(head, CALL)
        if name.lstrip("_")[:1].isupper():
            reader.mention(callee, name, at)
            return self._creation(callee, name, at, arguments)
        is_indirect = not is_member and (callee is None or self._build.names[callee] != name)
        return reader.add_call(callee, name, at, arguments, is_indirect=is_indirect)

    def _creation(self, type_: Value, name: str, at: Node, arguments: Arguments) -> Site:
        """It calls the `init` that fits, or else the type itself."""
        steps = [
            Step("member", type_, INIT, None, None, CALL),
            Step("part", type_, None, None, "", TYPE | CALL),
        ]
        step, path = self._build.step_of(type_)
        if step == "name":
            steps[1] = Step("name", None, name, path, None, TYPE | CALL)
        return self._reader.add_call(self._build.first_of(name, steps), name, at, arguments)

    def _arguments(self, suffix: Node) -> Arguments:
        reader = self._reader
        arguments: list[tuple[str | None, LazyValue]] = []
        unlabelled, label = 0, LAST_PARAMETER
        for part in reader.children(suffix):
            if part.type == "simple_identifier":
                label = reader.text(part)
            elif part.type == "lambda_literal":
                arguments.append((label, part))
            for argument in reader.children(part) if part.type == "value_arguments" else ():
                written = argument.child_by_field_name("name")
                keyword = reader.text(written) if written else position_label(unlabelled)
                unlabelled += written is None
                arguments.append((keyword, argument))
        return arguments
