"""Rust's calls, among them macros and what only looks like a call."""

import re
from functools import partial

from tree_sitter import Node

from codekb_extract.code.calls import Site
from codekb_extract.code.expressions import FUNCTION, RESULT, Value, place
from codekb_extract.code.languages.rust.paths import SCOPED
from codekb_extract.code.languages.rust.values import RustValues, is_variant
from codekb_extract.code.scopes import Parts
from codekb_extract.code.tables import CALL, MACRO
from codekb_extract.facts import Facts
from codekb_extract.source import Source

PRELUDE_VARIANTS = {"Some": ("Option", "0"), "Ok": ("Result", "0"), "Err": ("Result", "1")}
# These give the receiver's own type even where no declaration says so, since they are derived,
COPIES = {"clone", "to_owned"}
# and these may be a smart pointer's, which stands for what it points at.
BORROWS = {"as_mut", "as_ref", "borrow", "borrow_mut", "deref", "deref_mut", "into_owned"}
CREATES = re.compile(r"(?:try_)?from(?:_|$)|new(?:_|$)|deserialize$")
"""The names that convention gives to functions that take no `self`."""
PASSES_EXPECTATION = {"block", "expression_statement", "else_clause", "if_expression"} | {
    *("match_arm", "match_block", "match_expression", "reference_expression", "unsafe_block")
}


class RustCalls(RustValues):
    def __init__(self, source: Source, facts: Facts, root: Node) -> None:
        super().__init__(source, facts, root)
        self.patterns: set[int] = set()
        """The ids of patterns in a macro's arguments that were parsed as calls."""
        self._rust_sites: dict[int, Site | None] = {}

    def is_macro(self, callee: Node) -> bool:
        return self.data.startswith(b"!", callee.end_byte)

    def site(self, node: Node) -> Site | None:
        if node.id not in self._rust_sites:
            self._rust_sites[node.id] = None
            if node.id not in self.patterns:
                self._rust_sites[node.id] = self._site(node)
        return self._rust_sites[node.id]

    def _site(self, node: Node) -> Site | None:
        callee, types = node.children[0], []
        if callee.type == "generic_function":
            types = [self.type_of(argument) for argument in self.type_arguments(callee)]
            callee = callee.children[0]
        arguments = [(None, partial(self._passed, argument)) for argument in self.arguments(node)]
        if self.is_macro(callee):
            return self.add_call(self.macro(callee), None, callee, arguments)
        names = self.segments(callee)
        if len(names) == 1 and names[0] in PRELUDE_VARIANTS:
            return None
        if is_variant(names):
            self.created(callee)
            return None
        at = callee.children[-1] if callee.type in (*SCOPED, "field_expression") else callee
        name = self.name_of(at) if at.type in ("identifier", "field_identifier") else None
        owner, trait = self._through_trait(callee, name, node) if name else (None, None)
        if name and owner is not None and (trait_names := self.segments(trait)):
            value = self.build.member(owner, f"{trait_names[-1]}::{name}", CALL)
            passes_self = callee.type in SCOPED and not CREATES.match(name)
            return self.add_call(value, name, at, arguments[passes_self:], types)
        value = self.value_of(callee, CALL)
        if at == callee and name != "Self" and (value is None or self.build.names[value] != name):
            name = None  # It is a variable.
        return self.add_call(value, name, at, arguments, types)

    def _passed(self, argument: Node) -> Value:
        """A function that is passed by name has the type of a closure."""
        value = self.value_of(argument)
        names = self.segments(
            argument.children[0] if argument.type == "generic_function" else argument
        )
        if value is None or names[-1:] != [self.build.names[value]] or names[-1][0].isupper():
            return value
        if len(names) == 1 and any(not b.declaration for b in self.locals(names[0], argument)):
            return value
        return self.build.wrap(FUNCTION, RESULT, self.build.result(value))

    def arguments(self, call: Node) -> list[Node]:
        return [
            child for child in self.children(call.children[-1]) if child.type != "attribute_item"
        ]

    def _through_trait(self, callee: Node, name: str, call: Node) -> tuple[Value, Node | None]:
        """For a call that names a trait: a value of the implementing type, and the trait."""
        if callee.type == "field_expression":
            # Nearly every type has two of these, and an impl brings its own trait into scope.
            block = self.enclosing_type(call) if name == "fmt" else None
            return self.value_of(callee.children[0]), block and block.node.child_by_field_name(
                "trait"
            )
        qualifier = self.qualifier(callee)
        if qualifier and (inner := self.inner(qualifier)) and inner.type == "qualified_type":
            return self.build.typed(self.type_of(inner)), inner.children[-1]
        if not self.is_trait(self.segments(qualifier)):
            return None, None
        self.type_of(qualifier)
        arguments = self.arguments(call)
        takes_self = arguments and not CREATES.match(name)
        return self.value_of(arguments[0]) if takes_self else self.expected(call), qualifier

    def macro(self, name: Node) -> Value:
        """A macro is expanded and not called, so the symbol around it only refers to it."""
        names = self.segments(name)
        macro = self.path_value(names, name, MACRO) if names else None
        if macro is not None:
            self.mention(macro, names[-1], name)
        return macro

    def read_opaque_macro(self, node: Node, parts: Parts, variant: str) -> None:
        self.macro(parts["name"][0])

    def value_of_call_expression(self, node: Node, spaces: int) -> Value:
        callee, site = node.children[0], self.site(node)
        if site is None:
            return self._variant(callee, self.arguments(node))
        result = self.call_result(site)
        function = callee.children[0] if callee.type == "generic_function" else callee
        if function.type == "field_expression":
            if site.name in COPIES:
                return self.value_of(function.children[0])
            if site.name in BORROWS:
                return self.build.union([result, self.value_of(function.children[0])])
            if site.name == "collect" and function != callee:
                return self.completed(next(iter(self.type_arguments(callee)), None), node)
        elif site.name and site.name[0].isupper():
            return site.callee
        elif site.name in ("from", "default") and (qualifier := self.qualifier(function)):
            if self.segments(qualifier)[-1:] not in (
                ["Default"],
                ["From"],
                ["Box"],
                ["Arc"],
                ["Rc"],
            ):
                return self.build.typed(self.type_of(qualifier))
        return result

    def _variant(self, callee: Node, arguments: list[Node]) -> Value:
        if (
            name := self.text(callee.children[0] if callee.type == "generic_function" else callee)
        ) in PRELUDE_VARIANTS:
            content = self.value_of(arguments[0]) if arguments else None
            return self.build.wrap(*PRELUDE_VARIANTS[name], content)
        return self.created(callee) if callee.type in SCOPED else None

    def completed(self, type_: Node | None, value: Node | None) -> Value:
        """A value of a type that has holes, such as `Vec<_>`, which an expression may fill."""
        callee = value.children[0] if value and value.type == "call_expression" else None
        callee = callee.children[0] if callee and callee.type == "generic_function" else callee
        if (
            callee
            and callee.type == "field_expression"
            and self.text(callee.children[-1]) == "collect"
        ):
            return self._collected(type_, self.element(callee.children[0]))
        return self.build.union([self.build.typed(self.type_of(type_)), self.value_of(value)])

    def _collected(self, type_: Node | None, item: Value) -> Value:
        names, arguments = self.segments(type_), self.type_arguments(type_) if type_ else []
        values = [self.build.typed(self.type_of(type_))]
        if arguments and names[-1] in ("Option", "Result"):
            contents = [self._collected(arguments[0], self.field(item, "_value"))]
        elif len(arguments) > 1:
            contents = [self.field(item, "0"), self.field(item, "1")]
        else:
            contents = [item]
        for position, (argument, content) in enumerate(zip(arguments, contents, strict=False)):
            if "_" in self.text(argument) and names[-1] not in self.type_names:
                values.append(self.build.wrap(names[-1], place(position), content))
        return self.build.union(values)

    def expected(self, node: Node) -> Value:
        parent = node.parent
        if parent is None:
            return None
        if parent.type in PASSES_EXPECTATION:
            is_result = parent.type != "block" or self.tail(parent) in (node, self.inner(node))
            return self.expected(parent) if is_result else None
        if parent.type in ("let_declaration", "const_item", "static_item"):
            return self.build.typed(self.type_of(parent.child_by_field_name("type")))
        if parent.type in ("function_item", "return_expression"):
            function = self.scope_at(node.start_byte).function()
            type_ = function.node.child_by_field_name("return_type") if function else None
            return self.build.typed(self.type_of(type_))
        if parent.type == "assignment_expression" and parent.children[0] != node:
            return self.value_of(parent.children[0])
        if not (outer := parent.parent):
            return None
        if parent.type == "arguments":
            return self._expected_of_call(outer, node)
        if parent.type.endswith("field_initializer") and (literal := outer.parent):
            created, field = self.value_of(literal), parent.child_by_field_name("field")
            names = self.segments(literal.children[0])
            variant = f"{names[-1]}." if is_variant(names) else ""
            return self.field(created, variant + self.name_of(field)) if field else created
        return None

    def _expected_of_call(self, call: Node, argument: Node) -> Value:
        names, position = self.segments(call.children[0]), self.arguments(call).index(argument)
        if names[-2:] in (["Box", "new"], ["Arc", "new"], ["Rc", "new"]):
            return self.expected(call)
        if len(names) == 1 and names[0] in PRELUDE_VARIANTS:
            return self.field(self.expected(call), f"{names[0]}.0")
        if is_variant(names):
            return self.field(self.value_of(call), f"{names[-1]}.{position}")
        if names and names[-1][0].isupper():
            return self.field(self.value_of(call), str(position))
        site = self.site(call)
        if site is None or site.callee is None:
            return None
        position -= len(self.arguments(call)) - len(site.arguments)
        return self.build.step("expected", site.callee, str(position), site.number)
