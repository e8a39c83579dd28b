"""Rust's ways of giving a name a value: parameters, `let` and the other patterns."""

import re
from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.expressions import Value
from codekb_extract.subjects.code.languages.rust.results import RustResults
from codekb_extract.subjects.code.languages.rust.values import is_variant, prelude_variant
from codekb_extract.subjects.code.scopes import Binding, LazyValue, Parts, Scope, reaching
from codekb_extract.subjects.code.tables import VALUE

HOLE = re.compile(r"\b_\b")
EMPTY = re.compile(rb"None|vec!\[\]|(?:\w+::)*\w+::(?:new|default|with_capacity)\(")
INSERTIONS = {"insert", "push", "push_back", "push_front"}
COLLECTIONS = {"BTreeMap", "BTreeSet", "BinaryHeap", "HashMap", "HashSet", "Vec", "VecDeque"}
# The second of each kind is what a pattern parses as in the arguments of `matches!`.
POSITIONAL = {"tuple_struct_pattern", "call_expression"}
TUPLES = {"tuple_pattern", "tuple_expression"}
SAME_VALUE = {"or_pattern", "binary_expression", "reference_pattern", "reference_expression"} | {
    *("captured_pattern", "mut_pattern", "ref_pattern")
}


class RustVariables(RustResults):
    def variable(
        self, name: str, value: LazyValue, start: int, end: int, scope: Scope | None = None
    ) -> Binding:
        """A variable that only the code from `start` to `end` can see, closures included."""
        binding = self.bind(name, start, value, end=end, scope=scope)
        binding.is_narrowing = True
        return binding

    def destructure(self, pattern: Node, value: LazyValue, start: int, end: int) -> None:
        kind = pattern.type
        if (
            kind in ("identifier", "shorthand_field_identifier")
            and not self.text(pattern)[:1].isupper()
        ):
            self.ignored.add(pattern.id)
            self.variable(self.name_of(pattern), value, start, end)
        elif kind in ("identifier", "scoped_identifier"):
            name = self.text(pattern).rpartition(":")[2]
            self.deferred.append(lambda: self.mention(self.value_of(pattern), name, pattern))
        for inner, part in self._parts(pattern, value):
            self.destructure(inner, part, start, end)

    def _parts(self, pattern: Node, value: LazyValue) -> list[tuple[Node, LazyValue]]:
        """The patterns within a pattern, each with the value that it matches."""
        kind, inner = pattern.type, self.children(pattern)
        if kind in SAME_VALUE:
            return [(child, value) for child in inner]
        if kind == "slice_pattern":
            element = partial(self.element, value)
            return [
                (child, value if self.text(child).endswith("..") else element) for child in inner
            ]
        if kind in TUPLES:
            return self._positional(inner, None, value)
        if kind not in POSITIONAL and kind != "struct_pattern":
            return []
        name, fields = inner[0], self.arguments(pattern) if kind == "call_expression" else inner[1:]
        self.sites[pattern.id] = None
        if not prelude_variant(self.segments(name)):
            self.deferred.append(partial(self.created, name))
        if kind in POSITIONAL:
            return self._positional(fields, name, value)
        return [
            (field.children[-1], partial(self._matched_field, name, value, self.name_of(key)))
            for field in fields
            if (key := field.child_by_field_name("name"))
        ]

    def _positional(
        self, patterns: list[Node], name: Node | None, value: LazyValue
    ) -> list[tuple[Node, LazyValue]]:
        parts: list[tuple[Node, LazyValue]] = []
        # The wildcard is no named node, so the commas are counted. After `..` nothing is known.
        position: int | None = 0
        for child in patterns[0].parent.children if patterns and patterns[0].parent else ():
            if child.type == "remaining_field_pattern":
                position = None
            elif child.type == "," and position is not None:
                position += 1
            elif child in patterns:
                parts.append((child, partial(self._matched_field, name, value, str(position))))
        return parts

    def _matched_field(self, name: Node | None, value: LazyValue, field: str) -> Value:
        matched, names = self.value_of(value), self.segments(name)
        if name is None or not names:
            return self.field(matched, field)
        if variant := prelude_variant(names):
            return self.field(matched, f"{variant}.{field}")
        if self.is_cow(names):
            return matched
        # The pattern names the type, and the matched value may know its arguments.
        matched = self.build.union([matched, self.created(name)])
        in_variant = self.field(matched, f"{names[-1]}.{field}")
        if is_variant(names):
            return in_variant
        return self.build.union([in_variant, self.field(matched, field)])

    def declare_parameters(self, node: Node, parts: Parts, variant: str) -> None:
        for parameter in node.children[1:-1]:
            if parameter.type in (",", "self_parameter", "attribute_item") or parameter.is_extra:
                continue
            pattern = parameter.child_by_field_name("pattern") or parameter
            type_ = parameter.children[-1] if parameter.type == "parameter" else None
            if pattern.type != "self":
                is_plain = pattern.type == "identifier"
                binding = self.add_parameter(self.name_of(pattern) if is_plain else "", type_)
                if not is_plain:
                    value = partial(self.bound_value, binding)
                    self.destructure(pattern, value, node.end_byte, self.scope.end)

    def declare_let(self, node: Node, parts: Parts, variant: str) -> None:
        pattern, type_, given = map(node.child_by_field_name, ("pattern", "type", "value"))
        value: LazyValue = given
        if type_:
            self.deferred.append(partial(self.type_of, type_))
            has_hole = HOLE.search(self.text(type_))
            value = partial(self.completed, type_, given if has_hole else None)
        if pattern:
            self.destructure(pattern, value, node.end_byte, self.scope.end)
        if pattern and pattern.type == "identifier":
            self.lets[self.name_of(pattern), node.end_byte] = node
        is_empty = given is None or EMPTY.match(self.data, given.start_byte)
        if pattern and pattern.type == "identifier" and not type_ and is_empty:
            self.incomplete[self.scope, self.name_of(pattern), node.end_byte] = given

    def declare_closure(self, node: Node, parts: Parts, variant: str) -> None:
        super().declare_closure(node, parts, variant)
        if type_ := node.child_by_field_name("return_type"):
            self.functions[node.id].returns.append(partial(self.completed, type_, None))

    def declare_assignment(self, node: Node, parts: Parts, variant: str) -> None:
        self._learn(parts["target"][0], parts["value"][0], node)

    def declare_call(self, node: Node, parts: Parts, variant: str) -> None:
        callee = parts["callee"][0]
        if callee.type == "field_expression":
            receiver = callee.children[0]
            if receiver.type == "identifier" and self.text(callee.children[-1]) in INSERTIONS:
                self._learn(receiver, None, node)
        elif self.is_macro(callee) and self.text(callee).endswith("matches"):
            arguments = self.arguments(node)
            if len(arguments) > 1:
                self.destructure(arguments[1], arguments[0], arguments[1].end_byte, node.end_byte)

    def _learn(self, name: Node, assigned: Node | None, node: Node) -> None:
        """A variable that starts empty takes its type from what is first put into it."""
        scope: Scope | None = self.scope
        text, found = self.name_of(name), []
        while scope and not (
            found := reaching(scope.bindings.get(text, []), name.start_byte, VALUE)
        ):
            scope = scope.outer
        if scope and (key := (scope, text, found[0].start)) in self.incomplete:
            value = assigned or partial(self._filled, self.incomplete[key], node)
            before = partial(self.bound_value, found[0])
            self.variable(
                text, partial(self._either, before, value), node.end_byte, scope.end, scope
            )

    def _either(self, *values: LazyValue) -> Value:
        return self.build.union([self.value_of(value) for value in values])

    def _filled(self, empty: Node | None, insertion: Node) -> Value:
        """A standard collection that holds what a call inserts."""
        names = self.segments(empty.children[0]) if empty and empty.children else []
        collection = "Vec" if names == ["vec"] else "".join(names[-2:-1])
        arguments = self.arguments(insertion)
        if collection not in COLLECTIONS or not arguments:
            return None
        at = "1" if collection.endswith("Map") else "0"
        return self.build.wrap(collection, at, self.value_of(arguments[-1]))

    def declare_condition(self, node: Node, parts: Parts, variant: str) -> None:
        holder = (
            node.parent.parent if node.parent and node.parent.type == "let_chain" else node.parent
        )
        if holder and holder.type == "match_pattern":
            holder = holder.parent
        body = holder and (holder.child_by_field_name("consequence") or holder)
        self.destructure(
            parts["pattern"][0], parts["value"][0], node.end_byte, (body or node).end_byte
        )

    def declare_loop(self, node: Node, parts: Parts, variant: str) -> None:
        iterable = parts["value"][0]
        element = partial(self.element, iterable)
        self.destructure(parts["pattern"][0], element, iterable.end_byte, node.end_byte)

    def declare_match(self, node: Node, parts: Parts, variant: str) -> None:
        for arm in self.children(parts["body"][0]):
            if guarded := arm.child_by_field_name("pattern"):
                pattern = guarded.children[0]
                self.destructure(pattern, parts["value"][0], pattern.end_byte, arm.end_byte)

    def begin(self) -> None:
        self.incomplete: dict[tuple[Scope, str, int], Node | None] = {}
        """The initialiser of each variable that says too little of its type, by where it starts."""
