"""Dart's calls and members. In `a.b().c`, each step is a node that goes on from the one before."""

from tree_sitter import Node

from codekb_extract.subjects.code.calls import Site
from codekb_extract.subjects.code.evaluation import READ
from codekb_extract.subjects.code.expressions import Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.dart.definitions import dotted
from codekb_extract.subjects.code.scopes import Parts
from codekb_extract.subjects.code.tables import CALL, WRITE

SELECTORS = (
    "unconditional_assignable_selector",
    "conditional_assignable_selector",
    "cascade_selector",
)


def previous(node: Node) -> Node | None:
    """The step before, without the `selector` node around either."""
    if node.parent and node.parent.type == "selector":
        node = node.parent
    before = node.prev_named_sibling
    while before and (before.is_extra or _is_passed_over(before)):
        before = before.prev_named_sibling
    return before.named_children[0] if before and before.type == "selector" else before


def _is_passed_over(node: Node) -> bool:
    """Neither `!` nor a list of type arguments changes what a chain stands for."""
    return node.type == "selector" and all(c.type in ("!", "type_arguments") for c in node.children)


def name_of(step: Node) -> Node | None:
    if step.type == "identifier":
        return step
    inner = step.named_children[-1] if step.type in SELECTORS and step.named_child_count else None
    return inner if inner and inner.type == "identifier" else None


class Chains:
    def __init__(self, reader: Language) -> None:
        self._reader, self._build = reader, reader.build
        self._sites: dict[int, Site | None] = {}

    def declare_applied(self, node: Node, parts: Parts, variant: str) -> None:
        if callee := previous(node):
            self._reader.ignored.add(callee.id)

    def read_applied(self, node: Node, parts: Parts, variant: str) -> None:
        self._site(node)

    def _site(self, node: Node) -> Site | None:
        if node.id not in self._sites:
            self._sites[node.id] = None
            is_call = node.type == "argument_part"
            self._sites[node.id] = self._call(node) if is_call else self._creation(node)
        return self._sites[node.id]

    read_created = read_delegated = read_applied

    def _arguments(self, holder: Node) -> list[tuple[str | None, Node]]:
        reader = self._reader
        listed = next((child for child in holder.children if child.type == "arguments"), None)
        return [
            (reader.names_in(node.children[0])[0] if node.type == "named_argument" else None, node)
            for node in reader.children(listed)
        ]

    def _call(self, node: Node) -> Site | None:
        reader, head = self._reader, previous(node)
        if head is None or (node.parent and node.parent.type == "enum_constant"):
            return None
        at, callee = name_of(head), reader.value_of(head, CALL)
        name = reader.text(at) if at else None
        if head == at and (callee is None or self._build.names[callee] != name):
            name = None
        arguments = self._arguments(node)
        return reader.add_call(callee, name, at or head, arguments, is_indirect=name is None)

    def _creation(self, node: Node) -> Site | None:
        """`new A.named()`, `const A()`, and a constructor's `super(...)` or `this.named(...)`."""
        reader, class_ = self._reader, self._reader.enclosing_type(node)
        kinds = "type_identifier", "this", "super"
        start = next((child for child in node.children if child.type in kinds), None)
        if start is None:
            return None
        names = [c for c in node.children if c.type in ("identifier", "type_identifier")]
        if start.type == "type_identifier":
            callee = reader.named_value(reader.text(start), start)
            reader.ignored.update(name.id for name in dotted(start))
            name, names = reader.text(start), names[1:]
            reader.mention(callee, name, start)
        elif start.type == "this":
            callee, name = (
                self._build.typed(reader.exact_type(class_)),
                class_.name if class_ else "",
            )
        else:
            clause = class_.node.child_by_field_name("superclass") if class_ else None
            base = reader.inner(clause) if clause else None
            callee = reader.instance_of(base)
            name = reader.text(dotted(base)[-1]) if base and callee else "super"
        for member in names:
            name = reader.text(member)
            callee = self._build.member(callee, name, CALL)
        return reader.add_call(callee, name, start, self._arguments(node))

    def value_of_argument_part(self, node: Node, spaces: int) -> Value:
        site = self._site(node)
        return self._reader.call_result(site) if site else None

    value_of_new_expression = value_of_const_object_expression = value_of_argument_part
    value_of_constructor_invocation = value_of_argument_part

    def value_of_selector(self, node: Node, spaces: int) -> Value:
        return self._reader.value_of(previous(node) if _is_passed_over(node) else node.children[0])

    def value_of_cascade_section(self, node: Node, spaces: int) -> Value:
        """A cascade stands for what it starts from."""
        start: Node | None = node
        while start and start.type == "cascade_section":
            start = previous(start)
        return self._reader.value_of(start)

    def value_of_cascade_selector(self, node: Node, spaces: int) -> Value:
        return self._step(self._reader.value_of(node.parent), node, spaces)

    def value_of_unconditional_assignable_selector(self, node: Node, spaces: int) -> Value:
        return self._step(self._reader.value_of(previous(node)), node, spaces)

    value_of_conditional_assignable_selector = value_of_unconditional_assignable_selector

    def _step(self, receiver: Value, node: Node, spaces: int) -> Value:
        if name := name_of(node):
            return self._build.member(receiver, self._reader.text(name), spaces)
        return self._build.invoke(receiver, "[]")

    def value_of_await_expression(self, node: Node, spaces: int) -> Value:
        return self._build.part(self._reader.value_of(self._reader.children(node)[-1]), "0")

    def value_of_qualified(self, node: Node, spaces: int) -> Value:
        reader = self._reader
        start, *names = reader.children(node)
        value = reader.named_value(reader.text(start), start)
        for name in names:
            value = self._build.member(value, reader.text(name), spaces)
        return value

    def read_selected(self, node: Node, parts: Parts, variant: str) -> None:
        reader, name = self._reader, parts["name"][0]
        if node.id not in reader.ignored:
            if self._is_written(node):
                reader.accesses[node.id] = (WRITE,)
            reader.mention_member(node, reader.value_of(node, READ), reader.text(name), name)

    @staticmethod
    def _is_written(node: Node) -> bool:
        after = node.next_sibling
        if after is None:
            return node.parent is not None and node.parent.type == "assignable_expression"
        return after.type == "="

    def expected(self, node: Node) -> Value:
        """A value of the type of the parameter that a closure is passed to."""
        argument = node.parent
        listed = argument and argument.parent
        holder = listed.parent if listed and listed.type == "arguments" else None
        site = self._site(holder) if holder else None
        return self._reader.expected_at(site, argument) if site and argument else None
