"""What a Rust call gives, and what the code around an expression wants of it."""

import re

from tree_sitter import Node

from codekb_extract.subjects.code.expressions import Value, place
from codekb_extract.subjects.code.languages.rust.calls import (
    SMART_POINTERS,
    RustCalls,
    without_turbofish,
)
from codekb_extract.subjects.code.languages.rust.paths import SCOPED
from codekb_extract.subjects.code.languages.rust.values import (
    METHOD,
    PRELUDE_VARIANTS,
    is_variant,
    prelude_variant,
)

COPIES = {"clone", "to_owned"}
"""These give the receiver's type, mostly by a derived impl that nothing declares."""
BORROWS = {
    "as_mut",
    "as_ref",
    "borrow",
    "borrow_mut",
    "deref",
    "deref_mut",
    "into_owned",
    "project",
}
"""These may be a smart pointer's or a pin's, which stands for what it points at."""
SLICING = {"get", "get_mut"}
RANGE_TYPE = re.compile(r"(?:\w+::)*Range(?:From|Full|Inclusive|To|ToInclusive)?(?:<usize>)?")
PASSES_EXPECTATION = {
    *("block", "else_clause", "expression_statement", "if_expression", "unsafe_block"),
    *("match_arm", "match_block", "match_expression", "reference_expression"),
}


class RustResults(RustCalls):
    def value_of_call_expression(self, node: Node, spaces: int) -> Value:
        callee, site = without_turbofish(node.children[0]), self.site(node)
        if site is None:
            return self._variant(callee, self.arguments(node))
        if callee.type == "field_expression":
            if site.name in COPIES:
                return self.value_of(callee.children[0])
            if site.name in SLICING and any(map(self._is_range, self.arguments(node))):
                return self.build.wrap("Option", "0", self.value_of(callee.children[0]))
            is_pinned = site.name == "get_mut" and callee.children[0].type == "self"
            if site.name in BORROWS or (is_pinned and not site.arguments):
                return self.build.union([self.call_result(site), self.value_of(callee.children[0])])
            if site.name == "collect" and (wanted := self.type_arguments(node.children[0])):
                return self.completed(wanted[0], node)
        elif site.name and site.name[:1].isupper():
            return site.callee
        elif site.name in ("default", "from") and (owner := self.qualifier(callee)):
            names = self.segments(owner)
            if not self.is_trait(names) and SMART_POINTERS.isdisjoint(names):
                return self.build.typed(self.type_of(owner))
        return self.call_result(site)

    def value_of_index_expression(self, node: Node, spaces: int) -> Value:
        container, index = self.value_of(node.children[0]), node.children[-2]
        if self._is_range(index):
            return container
        return self.build.result(self.build.member(container, "index", METHOD))

    def _is_range(self, node: Node) -> bool:
        """Whether an index takes a slice, where its own text or its declaration tells."""
        if node.type == "call_expression" and self.text(node).endswith(".clone()"):
            return self._is_range(node.children[0].children[0])
        if node.type == "identifier" and (bindings := self.locals(self.name_of(node), node)):
            type_, value = self.declaration_of(bindings[0])
            if isinstance(type_, Node):
                return bool(RANGE_TYPE.fullmatch(self.text(type_)))
            return value is not None and self._is_range(value)
        return node.type == "range_expression"

    def _variant(self, callee: Node, arguments: list[Node]) -> Value:
        names = self.segments(callee)
        if variant := prelude_variant(names):
            content = self.value_of(arguments[0]) if arguments else None
            return self.build.wrap(*PRELUDE_VARIANTS[variant], content)
        if arguments and self.is_cow(names):
            return self.value_of(arguments[0])
        return self.created(callee) if callee.type in SCOPED else None

    def completed(self, type_: Node, value: Node | None) -> Value:
        """A value of a type that has holes, such as `Vec<_>`, which an expression may fill."""
        if value and value.type == "call_expression":
            callee = without_turbofish(value.children[0])
            if callee.type == "field_expression" and self.text(callee.children[-1]) == "collect":
                return self._collected(type_, self.element(callee.children[0]))
        return self.build.union([self.build.typed(self.type_of(type_)), self.value_of(value)])

    def _collected(self, type_: Node, item: Value) -> Value:
        name, arguments = "".join(self.segments(type_)[-1:]), self.type_arguments(type_)
        values = [self.build.typed(self.type_of(type_))]
        if arguments and name in ("Option", "Result"):
            contents = [self._collected(arguments[0], self.field(item, "_value"))]
        elif len(arguments) > 1:
            contents = [self.field(item, "0"), self.field(item, "1")]
        else:
            contents = [item]
        for position, (argument, content) in enumerate(zip(arguments, contents, strict=False)):
            if "_" in self.text(argument) and name not in self.type_names:
                values.append(self.build.wrap(name, place(position), content))
        return self.build.union(values)

    def expected(self, node: Node) -> Value:
        while (parent := node.parent) and parent.type in PASSES_EXPECTATION:
            if parent.type == "block" and self.tail(parent) not in (node, self.inner(node)):
                return None
            node = parent
        if parent is None or (outer := parent.parent) is None:
            return None
        if parent.type == "arguments":
            return self._expected_by_call(outer, node)
        if parent.type.endswith("field_initializer") and (literal := outer.parent):
            return self._expected_by_literal(literal, parent.child_by_field_name("field"))
        if parent.type == "assignment_expression" and parent.children[0] != node:
            return self.value_of(parent.children[0])
        return self.build.typed(self.type_of(self._declared_for(parent)))

    def _declared_for(self, holder: Node) -> Node | None:
        if holder.type in ("let_declaration", "const_item", "static_item"):
            return holder.child_by_field_name("type")
        if holder.type == "return_expression":
            function = self.scope_at(holder.start_byte).function()
            holder = function.node if function else holder
        return holder.child_by_field_name("return_type")

    def _expected_by_literal(self, literal: Node, field: Node | None) -> Value:
        created, names = self.value_of(literal), self.segments(literal.children[0])
        variant = f"{names[-1]}." if is_variant(names) else ""
        return self.field(created, variant + self.name_of(field)) if field else created

    def _expected_by_call(self, call: Node, argument: Node) -> Value:
        names, arguments = self.segments(call.children[0]), self.arguments(call)
        position = arguments.index(argument)
        if names[-1:] == ["new"] and SMART_POINTERS.intersection(names):
            return self.expected(call)
        if variant := prelude_variant(names):
            return self.field(self.expected(call), f"{variant}.0")
        if names and names[-1][:1].isupper():
            prefix = f"{names[-1]}." if is_variant(names) else ""
            return self.field(self.value_of(call), f"{prefix}{position}")
        site = self.site(call)
        if site is None or site.callee is None:
            return None
        # A call through a trait passes `self` as one more argument.
        position -= len(arguments) - len(site.arguments)
        return self.build.step("expected", site.callee, str(position), site.number)
