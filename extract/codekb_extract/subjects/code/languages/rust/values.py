"""What Rust's expressions stand for, apart from calls."""

import re
from collections import defaultdict
from typing import ClassVar

from tree_sitter import Node

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.code.evaluation import READ
from codekb_extract.subjects.code.expressions import Type, Value, place
from codekb_extract.subjects.code.languages.rust.paths import GENERIC, SCOPED
from codekb_extract.subjects.code.languages.rust.types import RustTypes, associated_place
from codekb_extract.subjects.code.scopes import Binding, LazyValue, Parts
from codekb_extract.subjects.code.tables import CALL, INSTANCE, TYPE, VALUE

METHOD = INSTANCE
"""The space of the functions that take `self`, which alone can follow a dot."""
PRELUDE_VARIANTS = {"Some": ("Option", "0"), "Ok": ("Result", "0"), "Err": ("Result", "1")}
NUMBER = re.compile(r"[fiu](?:\d+|size)")
SUFFIX = re.compile(r".*([iu](?:\d+|size))|(?!0x).*(f\d+)")
OPERATORS = {
    "+": "add",
    "-": "sub",
    "*": "mul",
    "/": "div",
    "%": "rem",
    "|": "bitor",
    "&": "bitand",
    "^": "bitxor",
    "<<": "shl",
    ">>": "shr",
}
RANGES = {"..": "RangeFull", "x..": "RangeFrom", "..x": "RangeTo", "x..=x": "RangeInclusive"}
LOOPS = {"loop_expression", "while_expression", "for_expression"}
STATEMENTS = ("_item", "_declaration", "_definition", "_statement")
MAX_BRANCHES = 6
"""How many branches or items are looked at to find the type of all."""


def prelude_variant(names: list[str]) -> str | None:
    """`Some`, `Ok` or `Err`, where a path means one of them."""
    is_standard = names[-2:-1] in ([], ["Option"], ["Result"])
    return names[-1] if names and is_standard and names[-1] in PRELUDE_VARIANTS else None


def is_variant(names: list[str]) -> bool:
    """Whether a path is spelled like `Shape::Circle`. Nothing else that is built is."""
    return len(names) > 1 and names[-1][:1].isupper() and names[-2][:1].isupper()


class RustValues(RustTypes):
    literals: ClassVar = {
        "string_literal": "str",
        "raw_string_literal": "str",
        "char_literal": "char",
        "boolean_literal": "bool",
        "unit_expression": "unit",
    }
    transparent = frozenset(
        {"parenthesized_expression", "unsafe_block", "const_block", "else_clause"}
        | {"generic_function"}
    )

    def __init__(self, source: Source, facts: Facts, root: Node) -> None:
        super().__init__(source, facts, root)
        self.payloads: dict[Value, Value] = {}
        """For each argument of a macro, what it holds if it is an `Option` or a `Result`."""
        self.breaks: dict[int, list[Node]] = defaultdict(list)
        """What `break` gives each loop or labelled block, by its node's id."""

    def field(self, value: Value, name: str) -> Value:
        """A field. That of a variant is a member of the enum, named like `Some.0`."""
        if name in ("Some.0", "Ok.0") and value in self.payloads:
            return self.payloads[value]
        return self.build.member(value, name, VALUE)

    def is_cow(self, names: list[str]) -> bool:
        """Whether a path is a variant of `Cow`, which stands for what it holds."""
        return names[-2:-1] == ["Cow"] and "Cow" not in self.type_names

    def element(self, iterable: LazyValue) -> Value:
        return self.field(self.build.invoke(self.value_of(iterable), "into_iter", "next"), "Some.0")

    def locals(self, name: str, node: Node) -> list[Binding]:
        """What a name at `node` is bound to within the functions around it."""
        found = self.find(name, node.start_byte, VALUE | CALL)
        return found if isinstance(found, list) else []

    def path_value(self, names: list[str], node: Node, spaces: int) -> Value:
        path = self.path(names, node, spaces)
        return (
            None if path is None else self.build.step("name", None, names[-1], path, None, spaces)
        )

    def value_of_identifier(self, node: Node, spaces: int) -> Value:
        name = self.name_of(node)
        if spaces == READ:
            # A macro's argument may be a type.
            spaces = VALUE | CALL | (TYPE if name[:1].isupper() else 0)
        if name == "Self":
            return self.build.typed(self.own_type(node))
        if name == "None":
            return self.build.literal("Option")
        if self.locals(name, node):
            return self.named_value(name, node, spaces)
        return self.path_value([name], node, spaces)

    def value_of_self(self, node: Node, spaces: int) -> Value:
        """It may be declared as a pointer, as in `self: Arc<Self>`."""
        function = next((owner for owner in self.owners(node) if owner.kind == "method"), None)
        parameters = function and function.node.child_by_field_name("parameters")
        receiver = self.inner(parameters) if parameters else None
        written = receiver.child_by_field_name("type") if receiver else None
        return self.build.typed(self.type_of(written) or self.own_type(node))

    def value_of_metavariable(self, node: Node, spaces: int) -> Value:
        name = self.text(node)
        return self.named_value(name, node, VALUE) if self.locals(name, node) else None

    def type_of_metavariable(self, node: Node) -> Type:
        return sum(
            (self.type_of(binding.type) for binding in self.locals(self.text(node), node)), ()
        )

    def qualifier(self, node: Node) -> Node | None:
        """The type before the last `::` of a path. A module's name starts in lower case."""
        prefix = node.child_by_field_name("path") if node.type in SCOPED else None
        if prefix is None or prefix.type in (*GENERIC, "bracketed_type"):
            return prefix
        names = self.segments(prefix)
        if not names:
            return prefix if prefix.type == "metavariable" else None
        return (
            prefix if names[-1].lstrip("_")[:1].isupper() or NUMBER.fullmatch(names[-1]) else None
        )

    def value_of_scoped_identifier(self, node: Node, spaces: int) -> Value:
        spaces = VALUE | CALL if spaces == READ else spaces
        if qualifier := self.qualifier(node):
            owner = self.build.typed(self.type_of(qualifier))
            return self.build.member(owner, self.name_of(node.children[-1]), spaces)
        names = self.segments(node)
        return self.path_value(names, node, spaces) if names else None

    def value_of_field_expression(self, node: Node, spaces: int) -> Value:
        receiver, name = self.value_of(node.children[0]), self.name_of(node.children[-1])
        return self.build.member(receiver, name, METHOD if spaces == CALL else VALUE)

    def read_member(self, node: Node, parts: Parts, variant: str) -> None:
        if parts["name"][0].type != "integer_literal":
            super().read_member(node, parts, variant)

    def created(self, name: Node) -> Value:
        """The struct or the enum that a literal or a pattern names, with a use of any variant."""
        names = self.segments(name)
        if not is_variant(names):
            return self.build.typed(self.type_of(name))
        while name.type in GENERIC:
            name = name.children[0]
        enum = self.build.typed(self.type_of(name.children[0]))
        self.mention(self.build.member(enum, names[-1], TYPE | VALUE), names[-1], name)
        return enum

    def value_of_struct_expression(self, node: Node, spaces: int) -> Value:
        return self.created(node.children[0])

    def read_creation(self, node: Node, parts: Parts, variant: str) -> None:
        created, names = self.value_of(node), self.segments(node.children[0])
        if not names or is_variant(names):
            return
        self.add_call(created, names[-1], node)
        for initializer in self.children(node.children[-1]):
            if initializer.type != "base_field_initializer":
                name = self.name_of(initializer.child_by_field_name("field") or initializer)
                self.mention(self.field(created, name), name, initializer)

    def tail(self, block: Node) -> Node | None:
        """The expression that gives a block its value."""
        last = block.children[-1].prev_named_sibling
        while last and last.is_extra:
            last = last.prev_named_sibling
        if last and last.type == "expression_statement" and last.child_count == 1:
            return last.children[0]
        return None if last is None or last.type.endswith(STATEMENTS) else last

    def value_of_block(self, node: Node, spaces: int) -> Value:
        values = [self.tail(node), *self.breaks.get(node.id, ())]
        return self.build.union([self.value_of(value) for value in values])

    def value_of_if_expression(self, node: Node, spaces: int) -> Value:
        branches = map(node.child_by_field_name, ("consequence", "alternative"))
        return self.build.union([self.value_of(branch) for branch in branches])

    def value_of_match_expression(self, node: Node, spaces: int) -> Value:
        arms = self.children(node.children[-1])[:MAX_BRANCHES]
        return self.build.union([self.value_of(arm.child_by_field_name("value")) for arm in arms])

    def value_of_loop_expression(self, node: Node, spaces: int) -> Value:
        return self.build.union([self.value_of(value) for value in self.breaks[node.id]])

    def declare_break(self, node: Node, parts: Parts, variant: str) -> None:
        label, value = self.children(node)[0], parts["value"][0]
        name = self.text(label) if label.type == "label" else None
        left = node.parent
        while left and not (self.text(left.children[0]) == name if name else left.type in LOOPS):
            left = left.parent
        if left:
            self.breaks[left.id].append(value)

    def value_of_reference_expression(self, node: Node, spaces: int) -> Value:
        return self.value_of(node.children[-1])

    def value_of_type_cast_expression(self, node: Node, spaces: int) -> Value:
        return self.build.typed(self.type_of(node.children[-1]))

    def value_of_try_expression(self, node: Node, spaces: int) -> Value:
        value = self.value_of(node.children[0])
        return self.payloads.get(value) or self.field(value, "_value")

    def value_of_await_expression(self, node: Node, spaces: int) -> Value:
        return self.field(self.value_of(node.children[0]), "_output")

    def value_of_async_block(self, node: Node, spaces: int) -> Value:
        output = self.value_of(node.children[-1])
        return self.build.wrap("Future", associated_place("Output"), output)

    def value_of_unary_expression(self, node: Node, spaces: int) -> Value:
        value = self.value_of(node.children[-1], spaces)
        if node.end_byte - node.start_byte == len("**self") and self._leaves_self(node):
            return self.build.invoke(value, "deref")
        return value

    def _leaves_self(self, node: Node) -> bool:
        """Of `**self` one star takes off the reference, and the other calls the type's `Deref`."""
        function = next((owner for owner in self.owners(node) if owner.kind == "method"), None)
        if self.text(node) != "**self" or not function or not function.parent:
            return False
        receiver = self.inner(function.node.children_by_field_name("parameters")[0])
        type_ = function.parent.node.child_by_field_name("type")
        if not receiver or not type_ or not self.text(receiver).startswith("&"):
            return False
        return bool(self.segments(type_)) and not self.is_wrapper(type_)

    def value_of_integer_literal(self, node: Node, spaces: int) -> Value:
        suffix = SUFFIX.fullmatch(self.text(node))
        return self.build.literal(suffix[1] or suffix[2]) if suffix else None

    value_of_float_literal = value_of_integer_literal

    def value_of_binary_expression(self, node: Node, spaces: int) -> Value:
        method = OPERATORS.get(node.children_by_field_name("operator")[0].type)
        if method is None:
            return self.build.literal("bool")
        return self.build.invoke(self.value_of(node.children[0]), method)

    def value_of_range_expression(self, node: Node, spaces: int) -> Value:
        shape = "".join("x" if child.is_named else child.type for child in node.children)
        return self.build.literal(RANGES.get(shape, "Range"))

    def value_of_array_expression(self, node: Node, spaces: int) -> Value:
        return self.build.wrap("slice", "0", self.value_of(self.inner(node)))

    def value_of_tuple_expression(self, node: Node, spaces: int) -> Value:
        items = enumerate(self.children(node)[:MAX_BRANCHES])
        return self.build.union(
            [self.build.wrap("tuple", place(n), self.value_of(item)) for n, item in items]
        )
