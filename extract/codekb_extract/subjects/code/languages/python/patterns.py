"""The names that Python's comprehensions, `as` clauses and `case` patterns bind."""

from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.python.values import Values
from codekb_extract.subjects.code.scopes import Parts


class Patterns:
    def __init__(self, reader: Language, values: Values) -> None:
        self._reader, self._values = reader, values

    def declare_comprehension(self, node: Node, parts: Parts, variant: str) -> None:
        reader = self._reader
        scope = reader.open_scope(node)
        clauses = [child for child in node.named_children if child.type == "for_in_clause"]
        for clause in clauses:
            target, items = map(clause.child_by_field_name, ("left", "right"))
            if target and items:
                is_async = reader.data.startswith(b"async", clause.start_byte)
                element = partial(reader.element_of, items, "async" if is_async else "")
                # The variable is visible before and after its clause, but not within it.
                reader.targets.assign(target, element, node.start_byte, clauses[0].start_byte)
                reader.targets.assign(target, element, clause.end_byte, node.end_byte)
        for bindings in scope.bindings.values():
            for binding in bindings:
                binding.is_narrowing = True

    def declare_as(self, node: Node, parts: Parts, variant: str) -> None:
        reader, given, parent = self._reader, parts["value"][0], node.parent
        if parent and parent.type == "except_clause":
            value, end = partial(reader.instance_of, given), parent.end_byte
        else:
            value, end = partial(self._values.entered, given), reader.certain_until(node)
        reader.targets.assign(parts["target"][0], value, node.end_byte, end)

    def declare_case(self, node: Node, parts: Parts, variant: str) -> None:
        """Bind the names that a pattern captures. `Type() as name` gives one a type."""
        reader, end = self._reader, (node.parent or node).end_byte
        self._narrow_subject(node, end)
        pending = [node]
        while pending:
            pattern = pending.pop()
            inner = reader.children(pattern)
            if pattern.type == "class_pattern":
                reader.deferred.append(partial(reader.type_of, inner[0]))
                pending += inner[1:]
            elif pattern.type == "as_pattern" and (matched := reader.inner(inner[0])):
                type_ = reader.inner(matched) if matched.type == "class_pattern" else None
                reader.bind(reader.text(inner[-1]), node.end_byte, None, type_, end=end)
                pending += inner[:-1]
            elif pattern.type in ("dotted_name", "splat_pattern") and len(inner) == 1:
                reader.bind(reader.text(inner[0]), node.end_byte, end=end)
            else:
                pending += inner

    def _narrow_subject(self, node: Node, end: int) -> None:
        """`case Type():` tests the subject as `isinstance` does."""
        pattern, clause = self._reader.inner(node), node.parent
        match = clause and clause.parent and clause.parent.parent
        if not (clause and match and pattern and pattern.type == "class_pattern"):
            return
        subjects = match.children_by_field_name("subject")
        is_whole = not any(child.type == "," for child in clause.children)
        if is_whole and len(subjects) == 1 and (type_ := self._reader.inner(pattern)):
            self._reader.guards.narrow(subjects[0], node.end_byte, end, type_)
