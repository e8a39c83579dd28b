"""`const`, `let` and `var`: symbols at the top of a file or a namespace, else local names."""

import re
from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.typescript.annotations import (
    Annotations,
    Typing,
    typed_value,
)
from codekb_extract.subjects.code.languages.typescript.classes import Classes
from codekb_extract.subjects.code.languages.typescript.conditions import Conditions
from codekb_extract.subjects.code.languages.typescript.functions import Functions
from codekb_extract.subjects.code.languages.typescript.imports import Imports
from codekb_extract.subjects.code.languages.typescript.libraries import wrapped_function
from codekb_extract.subjects.code.languages.typescript.names import Names
from codekb_extract.subjects.code.languages.typescript.narrowing import Narrowing
from codekb_extract.subjects.code.languages.typescript.patterns import (
    bind_name,
    bind_pattern,
    unpack,
)
from codekb_extract.subjects.code.languages.typescript.syntax import (
    NOTHING,
    assigned,
    field,
    function_in,
)
from codekb_extract.subjects.code.scopes import Binding, Declaration, LazyValue, Parts, Scope
from codekb_extract.subjects.code.tables import VALUE


def add_assigned(variable: Declaration, value: Node) -> None:
    """A variable or a field with no type and no first value has the type of all it is given."""
    initial = field(variable.node, "value")
    if variable.role == "value" and not variable.type and (not initial or initial.type in NOTHING):
        variable.values.append(value)


class Variables:
    def __init__(
        self,
        reader: Language,
        names: Names,
        imports: Imports,
        functions: Functions,
        classes: Classes,
        annotations: Annotations,
        conditions: Conditions,
        narrowing: Narrowing,
    ) -> None:
        self._reader, self._names, self._imports = reader, names, imports
        self._functions, self._classes = functions, classes
        self._annotations, self._conditions, self._narrowing = annotations, conditions, narrowing
        self.holders: dict[int, Declaration] = {}
        """The symbol that is given a value, by the id of that value's node."""
        self._unset: dict[Binding, list[LazyValue]] = {}
        """What is assigned to each local variable that starts with no type and no value."""
        self._assignments: list[tuple[Node, Node]] = []

    def declare_variable(self, node: Node, parts: Parts, variant: str) -> None:
        reader, target, value = self._reader, field(node, "name"), field(node, "value")
        if target is None or self._imports.bind_required(target, value):
            return
        held, is_member = assigned(value), reader.scope.holds_members
        if target.type == "identifier" and held:
            if function_in(held) and (is_member or variant != "let" or self._is_set_once(target)):
                self.holders[held.id] = self._functions.define(reader.text(target), node, held)
                return
            is_local = variant == "const" and not is_member
            if is_local and (function := wrapped_function(reader, held)):
                self._functions.define(reader.text(target), node, function)
                return
            if held.type == "class":
                self.holders[held.id] = self._classes.define(reader.text(target), node, held)
                return
        typing = self._annotations.typing(node, value)
        if is_member:
            self._define(node, target, typing, "constant" if variant == "const" else "variable")
        elif variant == "var":
            self._bind(target, typing, reader.scope.function() or reader.scopes[0])
        else:
            self._bind(target, typing, reader.scope)

    def _is_set_once(self, name: Node) -> bool:
        """Whether nothing in its scope looks like a second assignment to a local `let`."""
        data = self._reader.data
        word = re.escape(data[name.start_byte : name.end_byte])
        assignment = re.compile(rb"%b(?<![\w$.]%b)\s*[|&?]*=(?![=>])" % (word, word))
        return not assignment.search(data, name.end_byte, self._reader.scope.end)

    def _define(self, node: Node, target: Node, typing: Typing, kind: str) -> None:
        reader = self._reader
        if target.type == "identifier":
            variable = reader.define(kind, reader.text(target), node, {})
            variable.type, variable.values = typing.type, [typing.value]
            if held := assigned(field(node, "value")):
                self.holders[held.id] = variable
            return
        for name, part in unpack(reader, target, partial(typed_value, reader, typing)):
            reader.ignored.add(name.id)
            variable = reader.define(kind, reader.text(name), node, {})
            variable.start, variable.end, variable.values = *name.byte_range, [part]

    def _bind(self, target: Node, typing: Typing, scope: Scope) -> None:
        reader, (type_, value) = self._reader, typing
        if target.type != "identifier":
            bind_pattern(reader, target, partial(typed_value, reader, typing), scope)
            self._conditions.note_unpacked(target, value)
            return
        binding = bind_name(reader, target, value, type_, scope)
        if type_ is None and (value is None or (isinstance(value, Node) and value.type in NOTHING)):
            binding.value = partial(reader.any_of, self._unset.setdefault(binding, []))

    def note_assignment(self, name: Node, value: Node) -> None:
        """It may come above the variable's declaration, so it takes effect in `finish`."""
        self._assignments.append((name, value))

    def finish(self) -> None:
        for target, value in self._assignments:
            name = self._reader.text(target)
            found = self._reader.find(name, target.start_byte, VALUE)
            if isinstance(found, list):
                self._unset.get(self._narrowing.original(found[0]), []).append(value)
            else:
                for variable in self._names.declared.get((found, name), ()):
                    add_assigned(variable, value)
