"""C#'s local names: variables, patterns, the range variables of queries, and tuples' items."""

from collections.abc import Iterator
from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.expressions import Value, place
from codekb_extract.subjects.code.languages.csharp.calls import CSharpCalls
from codekb_extract.subjects.code.languages.csharp.types import SEQUENCE, child_of_type, with_arity
from codekb_extract.subjects.code.scopes import Declaration, LazyType, LazyValue, Parts
from codekb_extract.subjects.code.tables import VALUE

COMBINED_PATTERNS = {
    "and_pattern", "or_pattern", "negated_pattern", "parenthesized_pattern", "slice_pattern",
}  # fmt: skip
INFERRING = {"lambda_expression", "let_clause", "select_clause", "variable_declarator"}


def item_name(position: int) -> str:
    """The member that deconstruction takes at `position`. Records have hidden ones."""
    return f"Item{position + 1}"


class CSharpVariables(CSharpCalls):
    def local(self, name: Node, value: LazyValue, type_: LazyType = None, start: int = 0) -> None:
        self.ignored.add(name.id)
        if name.type != "identifier" or self.text(name) == "_":
            return
        end = self.certain_until(name)
        binding = self.bind(self.name_of(name), start or name.end_byte, value, type_, end=end)
        if self.scope.holds_members and self.scope.owner.role == "type":
            # It was declared in a field's initialiser, and ends with that.
            binding.end, binding.is_narrowing = self.data.find(b";", name.end_byte), True

    def declare_variables(self, node: Node, parts: Parts, variant: str) -> None:
        if self.scope.holds_members and self.scope.owner.role != "namespace":
            return  # They are fields.
        for declarator in node.named_children[1:]:
            if name := declarator.child_by_field_name("name"):
                self.local(name, self.initializer_of(declarator), node.children[0])

    def declare_caught(self, node: Node, parts: Parts, variant: str) -> None:
        self.local(parts["name"][0], None, parts["type"][0])

    def declare_out_variable(self, node: Node, parts: Parts, variant: str) -> None:
        self._assign(node, partial(self.expected, node), node.end_byte)

    def declare_deconstruction(self, node: Node, parts: Parts, variant: str) -> None:
        self._assign(node.children[0], node.children[-1], node.end_byte)

    def declare_loop(self, node: Node, parts: Parts, variant: str) -> None:
        target, items, type_ = map(node.child_by_field_name, ("left", "right", "type"))
        self.open_scope(node)
        element = partial(self._element_of, items, child_of_type(node, "await") is not None)
        if target and items and target.type == "identifier":
            self.local(target, element, type_, items.end_byte)
        elif target and items:
            self._assign(target, element, items.end_byte)

    def _element_of(self, sequence: LazyValue, is_async: bool = False) -> Value:
        method = "GetAsyncEnumerator" if is_async else "GetEnumerator"
        return self.element(self.value_of(sequence), method)

    def _member_of(self, value: LazyValue, *names: str) -> Value:
        member = self.value_of(value)
        for name in names:
            member = self.build.member(member, name, VALUE)
        return member

    def _assign(self, target: Node, value: LazyValue, start: int) -> None:
        """Bind the names that `var x`, `var (x, y)` or `(T x, var y)` declares."""
        if target.type == "declaration_expression":
            self._designate(target.children[-1], value, start, target.children[0])
        elif target.type == "tuple_expression":
            for position, item in enumerate(self.children(target)):
                member = partial(self._member_of, value, item_name(position))
                self._assign(item.children[-1], member, start)

    def _designate(self, name: Node, value: LazyValue, start: int, type_: Node | None) -> None:
        if name.type != "parenthesized_variable_designation":
            self.local(name, value, type_, start)
            return
        for position, item in enumerate(self.children(name)):
            self._designate(item, partial(self._member_of, value, item_name(position)), start, None)

    # Patterns

    def declare_match(self, node: Node, parts: Parts, variant: str) -> None:
        self._match(node.children[-1], node.children[0])

    def declare_case(self, node: Node, parts: Parts, variant: str) -> None:
        """An arm of a switch expression, or a section of a switch statement."""
        switch = node.parent
        if switch and node.type == "switch_expression_arm":
            self.open_scope(node)
            self._match(node.children[0], switch.children[0])
        elif switch and switch.parent:
            for child in node.named_children:
                self._match(child, switch.parent.child_by_field_name("value"))

    def _match(self, pattern: Node, subject: LazyValue) -> None:
        kind = pattern.type
        if kind in COMBINED_PATTERNS:
            for inner in self.children(pattern):
                self._match(inner, subject)
        elif kind == "list_pattern":
            for inner in self.children(pattern):
                is_slice = inner.type == "slice_pattern"
                self._match(inner, subject if is_slice else partial(self._element_of, subject))
        elif kind in ("declaration_pattern", "var_pattern"):
            type_ = pattern.child_by_field_name("type")
            self._designate(pattern.children[-1], subject, pattern.end_byte, type_)
        elif kind == "recursive_pattern":
            self._match_members(pattern, subject)

    def _match_members(self, pattern: Node, subject: LazyValue) -> None:
        if pattern.child_by_field_name("type"):
            subject = partial(self.value_of_cast_expression, pattern, VALUE)
        if name := pattern.child_by_field_name("name"):
            self.local(name, subject)
        for clause in pattern.children:
            if not clause.type.endswith("_pattern_clause"):
                continue
            for position, item in enumerate(self.children(clause)):
                names = [item_name(position)]
                if len(parts := self.children(item)) > 1:
                    self._ignore(parts[0])
                    if clause.type == "property_pattern_clause":
                        names = self.dotted(parts[0])[0]
                        self.deferred.append(partial(self._mention_member, subject, names, item))
                if parts:
                    self._match(parts[-1], partial(self._member_of, subject, *names))

    def _ignore(self, name: Node) -> None:
        self.ignored.add(name.id)
        if name.children:
            self._ignore(name.children[0])

    def _mention_member(self, subject: LazyValue, names: list[str], at: Node) -> None:
        for count, name in enumerate(names, 1):
            self.mention(self._member_of(subject, *names[:count]), name, at)

    # Queries

    def declare_query(self, node: Node, parts: Parts, variant: str) -> None:
        self.open_scope(node)
        clauses = self.children(node)
        for previous, clause in zip([node, *clauses], clauses, strict=False):
            name, type_ = map(clause.child_by_field_name, ("name", "type"))
            if clause.type == "identifier":
                self.local(clause, partial(self.selected, previous))
            elif name and clause.type == "let_clause":
                self.local(name, clause.children[-1], None, clause.end_byte)
            elif name and (items := name.next_named_sibling):
                element = partial(self._element_of, items)
                self.local(name, element, type_, items.end_byte)
                if (last := clause.children[-1]).type == "join_into_clause":
                    self.local(last.children[-1], partial(self._sequence_of, element))

    def _sequence_of(self, element: LazyValue) -> Value:
        return self.build.wrap(SEQUENCE, "0", self.value_of(element))

    # Types with no name, whose members are no symbols

    def hidden_member(
        self, owner: Declaration, name: str, type_: LazyType = None, value: LazyValue = None
    ) -> Declaration:
        member = self.declare(name, "value", owner.node, parent=owner)
        member.type, member.values, member.preference = type_, [value], 1
        return member

    def _anonymous_type(self, node: Node) -> Declaration:
        if node.id not in self.anonymous_types:
            self.anonymous_types[node.id] = self.declare("", "type", node)
            self.anonymous_types[node.id].placement = "none"
        return self.anonymous_types[node.id]

    def declare_tuple_type(self, node: Node, parts: Parts, variant: str) -> None:
        """A tuple with named items is a generic type that derives from the plain tuple."""
        names = [element.child_by_field_name("name") for element in self.children(node)]
        if not any(names):
            return
        owner = self._anonymous_type(node)
        parameter = self.declare("", "type_parameter", node, parent=owner)
        parameter.placement = "none"
        items = [self.own_type(parameter, place(position)) for position in range(len(names))]
        plain = self.build.library_type(with_arity("ValueTuple", len(items)), *items)
        self.add_base(owner, lambda: plain, "delegates", node)
        for name, item in zip(names, items, strict=True):
            if name:
                self.hidden_member(owner, self.name_of(name), partial(tuple, item))

    def declare_anonymous_object(self, node: Node, parts: Parts, variant: str) -> None:
        """An anonymous object, or a tuple with named items."""
        is_tuple = node.type == "tuple_expression"
        if is_tuple and not self._has_item_names(node):
            return
        owner = self._anonymous_type(node)
        if is_tuple:
            plain = with_arity("ValueTuple", len(self.children(node)))
            self.add_base(owner, partial(self.build.library_type, plain), "delegates", node)
        for name, value in self._named_items(node):
            if name:
                self.hidden_member(owner, self.name_of(name), value=value)

    def _has_item_names(self, tuple_: Node) -> bool:
        """Names that are taken from the items last only where no declared type replaces them."""
        if tuple_.parent and tuple_.parent.type in INFERRING:
            return any(name for name, _ in self._named_items(tuple_))
        return any(item.child_by_field_name("name") for item in tuple_.named_children)

    def _named_items(self, node: Node) -> Iterator[tuple[Node | None, Node]]:
        """Each item's name, which is written before it or else is the last name in it."""
        name = None
        for item in self.children(node):
            if item.type == "argument":
                name, item = item.child_by_field_name("name"), item.children[-1]
            elif (following := item.next_sibling) and following.type == "=":
                name = item
                self.ignored.add(item.id)
                continue
            yield name or self.callee_name(item), item
            name = None
