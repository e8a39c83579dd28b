"""Python's ways of giving a name a value."""

from functools import partial

from tree_sitter import Node

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.code.evaluation import READ
from codekb_extract.subjects.code.expressions import Value
from codekb_extract.subjects.code.languages.python.narrowing import PythonNarrowing
from codekb_extract.subjects.code.scopes import Binding, Declaration, LazyValue, Parts, Scope
from codekb_extract.subjects.code.tables import DELETE, WRITE

SEQUENCES = {"pattern_list", "tuple_pattern", "list_pattern", "tuple", "list", "expression_list"}


class PythonVariables(PythonNarrowing):
    runs_in_order = True

    def __init__(self, source: Source, facts: Facts, root: Node) -> None:
        super().__init__(source, facts, root)
        self._block_ends: list[int] = []
        self._outer_names: set[tuple[Scope, str]] = set()
        self.variables: dict[tuple[Declaration, str], Declaration] = {}
        """The variables of the module and of each class, by owner and name."""
        self.receivers: dict[Scope, str] = {}
        """What each method calls `self`."""

    def declare_block(self, node: Node, parts: Parts, variant: str) -> None:
        self._block_ends.append(node.end_byte)

    def certain_until(self, node: Node) -> int:
        ends, position = self._block_ends, node.start_byte
        while ends and ends[-1] <= position:
            ends.pop()
        return ends[-1] if ends and ends[-1] < self.scope.end else self.scope.end

    def declare_outer_names(self, node: Node, parts: Parts, variant: str) -> None:
        self._outer_names.update((self.scope, self.text(name)) for name in self.children(node))

    def declare_assignment(self, node: Node, parts: Parts, variant: str) -> None:
        target = node.child(0) or node
        value = node.child_by_field_name("right") or node.child_by_field_name("value")
        type_ = node.child_by_field_name("type")
        if self.scope.holds_members and target.type == "identifier":
            self.assign_variable(self.text(target), node, value, type_)
        else:
            self.assign(target, value, node.end_byte, self.certain_until(node), type_)

    def declare_update(self, node: Node, parts: Parts, variant: str) -> None:
        """`a.b += c` reads the attribute and writes it."""
        self.accesses[node.id] = (READ, WRITE)

    def declare_deletion(self, node: Node, parts: Parts, variant: str) -> None:
        for target in self.children(node):
            if target.type == "attribute":
                self.accesses[target.id] = (DELETE,)
            elif target.type in SEQUENCES or target.type == "parenthesized_expression":
                self.declare_deletion(target, parts, variant)

    def assign_variable(
        self, name: str, node: Node, value: Node | None, type_: Node | None
    ) -> None:
        """Hook: an assignment in a module or a class, where a name is a definition."""

    def assign(
        self, target: Node, value: LazyValue, start: int, end: int, type_: Node | None = None
    ) -> None:
        kind = target.type
        self.forget_tests(target, start)
        if kind == "identifier":
            self.ignored.add(target.id)
            self._assign_name(target, value, start, end, type_)
        elif kind == "attribute":
            self.accesses[target.id] = (WRITE,)
            self._assign_attribute(target, value, type_)
        elif kind in SEQUENCES:
            given = (
                self.children(value) if isinstance(value, Node) and value.type in SEQUENCES else []
            )
            targets = self.children(target)
            for position, item in enumerate(targets):
                unpacked = partial(self._unpack, value, position)
                self.assign(
                    item, given[position] if len(given) == len(targets) else unpacked, start, end
                )
        elif kind in ("list_splat_pattern", "list_splat"):
            for item in self.children(target):
                self.assign(item, None, start, end)

    def _assign_name(
        self, target: Node, value: LazyValue, start: int, end: int, type_: Node | None
    ) -> None:
        name, scope = self.text(target), self.scope
        if (scope, name) in self._outer_names:
            self.bind(name, start, value, end=end).is_narrowing = True
            return
        if scope.holds_members:
            self.variable(scope.owner, name, target).values.append(value)
        elif type_ is None and (earlier := scope.bindings.get(name)) and earlier[0].type:
            # A declared type holds for every later assignment, which may narrow it.
            value = partial(self._first_known, value, earlier[0])
        self.bind(name, start, value, type_, end=end)

    def _first_known(self, value: LazyValue, declared: Binding) -> Value:
        known = self.value_of(value)
        return self.build.typed(self.type_of(declared.type)) if known is None else known

    def _assign_attribute(self, target: Node, value: LazyValue, type_: Node | None) -> None:
        receiver, _, name = self.text(target).partition(".")
        owner = self.scope.owner
        if owner.parent and self.receivers.get(self.scope) == receiver and name.isidentifier():
            attribute = self.variable(owner.parent, name, target)
            attribute.values.append(value)
            attribute.type = attribute.type or type_

    def variable(self, owner: Declaration, name: str, node: Node) -> Declaration:
        """A definition that is no symbol. A method or an import of its name comes first."""
        if (owner, name) not in self.variables:
            self.variables[owner, name] = self.declare(name, "value", node, parent=owner)
            self.variables[owner, name].preference = 1
        return self.variables[owner, name]

    def _unpack(self, value: LazyValue, position: int) -> Value:
        return self.item(self.value_of(value), position, None)

    def declare_loop(self, node: Node, parts: Parts, variant: str) -> None:
        iterable = parts["value"][0]
        end = parts["body"][0].end_byte
        self.assign(parts["target"][0], self._looped(node, iterable), iterable.end_byte, end)

    def _looped(self, loop: Node, iterable: Node) -> LazyValue:
        is_async = self.data.startswith(b"async", loop.start_byte)
        return partial(self._async_element if is_async else self.element, iterable)

    def _async_element(self, iterable: Node) -> Value:
        iterator = self.build.invoke(self.value_of(iterable), "__aiter__")
        # An `async def` that yields is an `Iterator` here.
        return self.build.union([self.build.invoke(iterator, "__anext__"), self.element(iterable)])

    def declare_comprehension(self, node: Node, parts: Parts, variant: str) -> None:
        self.open_scope(node)
        clauses = [child for child in node.named_children if child.type == "for_in_clause"]
        for clause in clauses:
            target, iterable = map(clause.child_by_field_name, ("left", "right"))
            if target and iterable:
                # The variable is visible before and after its clause, but not within it.
                element = self._looped(clause, iterable)
                self.assign(target, element, node.start_byte, clauses[0].start_byte)
                self.assign(target, element, clause.end_byte, node.end_byte)
        for bindings in self.scope.bindings.values():
            for binding in bindings:
                binding.is_narrowing = True

    def declare_as(self, node: Node, parts: Parts, variant: str) -> None:
        given, parent = parts["value"][0], node.parent
        if parent and parent.type == "except_clause":
            value, end = lambda: self.build.typed(self.type_of(given)), parent.end_byte
        else:
            value, end = partial(self.entered, given), self.certain_until(node)
        self.assign(parts["target"][0], value, node.end_byte, end)

    def declare_case(self, node: Node, parts: Parts, variant: str) -> None:
        """Bind the names that a pattern captures. `Type() as name` gives one a type."""
        end = node.parent.end_byte if node.parent else node.end_byte
        self._narrow_matched(node, end)
        pending = [node]
        while pending:
            pattern = pending.pop()
            inner = self.children(pattern)
            if pattern.type == "class_pattern":
                self.deferred.append(partial(self.type_of, inner[0]))
                pending += inner[1:]
            elif pattern.type == "as_pattern" and (matched := self.inner(inner[0])):
                type_ = self.inner(matched) if matched.type == "class_pattern" else None
                self.bind(self.text(inner[-1]), node.end_byte, None, type_, end=end)
                pending += inner[:-1]
            elif pattern.type in ("dotted_name", "splat_pattern") and len(inner) == 1:
                self.bind(self.text(inner[0]), node.end_byte, end=end)
            else:
                pending += inner

    def _narrow_matched(self, node: Node, end: int) -> None:
        """`case Type():` tests the subject as `isinstance` does."""
        pattern, clause = self.inner(node), node.parent
        match = clause and clause.parent and clause.parent.parent
        if not (clause and match and pattern and pattern.type == "class_pattern"):
            return
        subjects = match.children_by_field_name("subject")
        is_whole = not any(child.type == "," for child in clause.children)
        if is_whole and len(subjects) == 1 and (type_ := self.inner(pattern)):
            self.narrow_subject(subjects[0], type_, node.end_byte, end)
