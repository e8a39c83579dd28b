"""`let`. A variable that starts empty takes its type from what is put into it later."""

import re
from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.expressions import Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.rust.forms import Forms
from codekb_extract.subjects.code.languages.rust.patterns import Patterns, bind_variable
from codekb_extract.subjects.code.languages.rust.results import Results
from codekb_extract.subjects.code.languages.rust.syntax import (
    arguments_of,
    field,
    is_macro,
    name_of,
    segments,
)
from codekb_extract.subjects.code.scopes import LazyValue, Parts, Scope, reaching
from codekb_extract.subjects.code.tables import VALUE

HOLE = re.compile(r"\b_\b")
EMPTY = re.compile(rb"None|vec!\[\]|(?:\w+::)*\w+::(?:new|default|with_capacity)\(")
INSERTIONS = {"insert", "push", "push_back", "push_front"}
COLLECTIONS = {"BTreeMap", "BTreeSet", "BinaryHeap", "HashMap", "HashSet", "Vec", "VecDeque"}


class Variables:
    def __init__(
        self, reader: Language, patterns: Patterns, results: Results, forms: Forms
    ) -> None:
        self._reader, self._patterns, self._results, self._forms = reader, patterns, results, forms
        self._empty: dict[tuple[Scope, str, int], Node | None] = {}
        """The initialiser of each variable that says too little of its type, by where it starts."""

    def declare_let(self, node: Node, parts: Parts, variant: str) -> None:
        reader = self._reader
        pattern, type_, given = field(node, "pattern"), field(node, "type"), field(node, "value")
        value: LazyValue = given
        if type_:
            reader.deferred.append(partial(reader.type_of, type_))
            has_hole = HOLE.search(reader.text(type_))
            value = partial(self._results.completed, type_, given if has_hole else None)
        if pattern:
            self._patterns.bind(pattern, value, node.end_byte, reader.scope.end)
        if pattern and pattern.type == "identifier":
            name = name_of(reader, pattern)
            self._forms.note_let(name, node)
            if not type_ and (given is None or EMPTY.match(reader.data, given.start_byte)):
                self._empty[reader.scope, name, node.end_byte] = given

    def declare_closure(self, node: Node, parts: Parts, variant: str) -> None:
        """Its result may be declared, as a variable's type may."""
        reader = self._reader
        reader.declare_closure(node, parts, variant)
        if type_ := field(node, "return_type"):
            reader.functions[node.id].returns.append(partial(reader.instance_of, type_))

    def declare_call(self, node: Node, parts: Parts, variant: str) -> None:
        """`items.push(item)` tells what a variable holds, and `matches!` binds a pattern."""
        reader, callee = self._reader, parts["callee"][0]
        if callee.type == "field_expression":
            receiver = callee.children[0]
            if receiver.type == "identifier" and reader.text(callee.children[-1]) in INSERTIONS:
                self.fill(receiver, None, node.end_byte, insertion=node)
        elif is_macro(reader, callee) and reader.text(callee).endswith("matches"):
            arguments = arguments_of(reader, node)
            if len(arguments) > 1:
                self._patterns.bind(
                    arguments[1], arguments[0], arguments[1].end_byte, node.end_byte
                )

    def fill(self, name: Node, value: LazyValue, start: int, insertion: Node | None = None) -> None:
        """From `start` on, an empty variable has an assigned value, or holds an inserted one."""
        reader, text = self._reader, name_of(self._reader, name)
        scope: Scope | None = reader.scope
        while scope:
            if found := reaching(scope.bindings.get(text, []), name.start_byte, VALUE):
                break
            scope = scope.outer
        if scope and (key := (scope, text, found[0].start)) in self._empty:
            if insertion:
                value = partial(self._holding, self._empty[key], insertion)
            either = partial(reader.any_of, [partial(reader.bound_value, found[0]), value])
            bind_variable(reader, text, either, start, scope.end, scope)

    def _holding(self, empty: Node | None, insertion: Node) -> Value:
        """A standard collection that holds what a call inserts."""
        reader = self._reader
        names = segments(reader, empty.children[0]) if empty and empty.children else []
        collection = "Vec" if names == ["vec"] else "".join(names[-2:-1])
        arguments = arguments_of(reader, insertion)
        if collection not in COLLECTIONS or not arguments:
            return None
        at = "1" if collection.endswith("Map") else "0"
        return reader.build.wrap(collection, at, reader.value_of(arguments[-1]))
