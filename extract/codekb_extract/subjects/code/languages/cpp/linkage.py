"""Settles how each function is found, once all of a file's functions are known."""

from collections import defaultdict
from functools import partial

from codekb_extract.subjects.code.expressions import Type, Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.cpp.overloads import (
    ON_EITHER,
    arity_of,
    signature_of,
    spaces_of,
    template_of,
)
from codekb_extract.subjects.code.languages.cpp.places import ELSEWHERE, PROTOTYPE, Places
from codekb_extract.subjects.code.languages.cpp.records import Records, add_conversion
from codekb_extract.subjects.code.languages.cpp.tables import Linkage
from codekb_extract.subjects.code.languages.cpp.types import BUILT_IN, NUMBER, Types
from codekb_extract.subjects.code.scopes import Declaration
from codekb_extract.subjects.code.tables import CALL, MACRO, VALUE

UNDECLARED = 1 << 12
"""The space of other source files' functions, where a file looks if it has none of the name."""
ARROW, TARGET, ELEMENT = "$arrow", "$target", "$element"
OPERATOR_FIELDS = {("operator->", 0): ARROW, ("operator*", 0): TARGET, ("operator[]", 1): ELEMENT}
"""By an operator's name and arity, the hidden field that has the type of its result."""
NOT_NUMBERS = ("void", "bool")
REPLACEABLE = frozenset({
    "abort", "accept", "bind", "calloc", "close", "connect", "error", "exit", "fclose", "fopen",
    "fprintf", "fread", "free", "fwrite", "ioctl", "main", "malloc", "memcmp", "memcpy", "memmove",
    "memset", "mmap", "open", "poll", "printf", "read", "realloc", "recv", "select", "send",
    "sleep", "snprintf", "socket", "stat", "strcmp", "strdup", "strlen", "time", "write",
})  # fmt: skip
"""Library functions that tests and tools often replace. A call means the library's."""


class Linker:
    def __init__(self, reader: Language, places: Places, types: Types, records: Records) -> None:
        self._reader, self._places, self._types, self._records = reader, places, types, records

    def settle(self, owner: Declaration, namesakes: list[Declaration]) -> None:
        alike: dict[str | None, list[Declaration]] = defaultdict(list)
        for function in namesakes:
            alike[signature_of(function)].append(function)
        signatures = [signature for signature in alike if signature]
        for signature, functions in alike.items():
            kept = self._without_repeats(functions)
            branches = {id(self._places.branch(function.start)) for function in kept}
            for function in kept:
                function.is_conditional = len(branches) == len(kept) > 1
                if signature:
                    function.spaces = spaces_of(
                        signature, signatures, is_method=owner.role == "type"
                    )
                if owner in self._places.classes:
                    self._out_of_line(function, signature)
                    continue
                if template := template_of(self._reader, function):
                    self._reader.facts.add(template)
                if owner.role == "type":
                    self._member(owner, function, signature)
                else:
                    self._free(function, signature)
        is_private = any(f.placement == "private" and f.is_overloadable for f in namesakes)
        if is_private and owner.role == "namespace":
            # The overloads that headers declare are not hidden by this file's own.
            name = namesakes[0].name
            others = self._reader.declare(name, "alias", namesakes[0].node, parent=owner)
            others.target = self._reader.path_to(owner, [name])
            others.placement, others.spaces = "private", CALL

    def _without_repeats(self, alike: list[Declaration]) -> list[Declaration]:
        """A definition takes the place of its prototype. Templates may differ in constraints."""
        definitions = [function for function in alike if function.kind]
        prototypes = [function for function in alike if not function.kind]
        is_template = alike[0].node.type == "template_declaration"
        if is_template and len(prototypes) > len(definitions):
            return alike
        for prototype in prototypes if definitions else prototypes[1:]:
            prototype.placement, prototype.attached_to = "none", None
            for definition in definitions:
                self._merge(prototype, definition)
        return definitions or prototypes[:1]

    @staticmethod
    def _merge(prototype: Declaration, definition: Declaration) -> None:
        definition.doc = definition.doc or prototype.doc
        if prototype.visibility != "public":
            definition.visibility = prototype.visibility
        if prototype.scope and definition.scope:
            pairs = zip(prototype.scope.parameters, definition.scope.parameters, strict=False)
            for said, own in pairs:
                own.is_optional = own.is_optional or said.is_optional

    def _link(
        self, function: Declaration, signature: str | None, *, is_internal: bool = False
    ) -> None:
        row = Linkage(
            function.number, not function.kind, is_internal, signature, arity_of(function)
        )
        if row.is_prototype:
            visibility = None if function.visibility == "public" else function.visibility
            row = row._replace(doc=function.doc, visibility=visibility)
        self._reader.facts.add(row)

    def _out_of_line(self, function: Declaration, signature: str | None) -> None:
        """Calls find its prototype, which has the default arguments."""
        function.placement, function.spaces = "none", MACRO
        if function.kind:
            self._link(function, signature)
        else:
            function.attached_to = None

    def _free(self, function: Declaration, signature: str | None) -> None:
        reader, is_internal = self._reader, function.visibility == "private"
        self._link(function, signature, is_internal=is_internal and not self._places.is_header)
        function.preference = 0 if function.kind else PROTOTYPE
        if self._places.is_header:
            # Of the headers that a file includes, each build picks those that define a name once.
            function.is_conditional |= signature is None
            return
        function.placement = "private"
        branch, scope = self._places.branch(function.start), self._places.root.scope
        is_optional = branch and not (branch.is_default or function.is_conditional or is_internal)
        if branch and is_optional and function.kind and signature is None:
            # Outside its branch, the name may mean another file's function.
            function.placement = "none"
            own = reader.bind(function.name, branch.start, end=branch.end, scope=scope)
            own.declaration, own.is_narrowing = function, True
        if (
            function.kind
            and signature is None
            and not is_internal
            and function.name not in REPLACEABLE
        ):
            # The linker finds it even where no prototype can be read.
            alias = reader.declare(function.name, "alias", function.node, parent=self._places.root)
            alias.target, alias.spaces = reader.path_to(function), UNDECLARED
            alias.preference = ELSEWHERE

    def _member(self, owner: Declaration, method: Declaration, signature: str | None) -> None:
        reader, modifiers = self._reader, method.modifiers
        if not method.kind:
            self._link(method, signature)
        if method.role == "constructor":
            method.placement = "none"
            self._convert_from(owner, method)
            return
        may_override = owner in self._records.derived and "static" not in modifiers
        method.is_virtual = may_override or "virtual" in modifiers
        if name := OPERATOR_FIELDS.get((method.name, arity_of(method))):
            field = reader.declare(name, "value", method.node, parent=owner)
            field.spaces, field.type = method.spaces, partial(self._result, method, name)
            field.values.append(partial(self._deduced, method, name))
        elif method.name.startswith("operator ") and "explicit" not in modifiers:
            add_conversion(reader, method.node, partial(reader.exact_type, owner), method.type)

    def _result(self, operator: Declaration, field: str) -> Type:
        type_ = self._reader.type_of(operator.type)
        if field != ARROW:
            return type_
        return self._types.pointed_to(type_)

    def _deduced(self, operator: Declaration, field: str) -> Value:
        """Where the result is a typedef of a pointer, or is not written."""
        reader = self._reader
        result = reader.instance_of(operator.type)
        if result is None and operator.scope:
            result = reader.returned(operator.scope)
        return reader.build.member(result, ARROW, VALUE | ON_EITHER) if field == ARROW else result

    def _convert_from(self, owner: Declaration, constructor: Declaration) -> None:
        parameters = constructor.scope.parameters if constructor.scope else []
        if not parameters or "explicit" in constructor.modifiers:
            return
        if not all(other.is_optional or other.is_variadic for other in parameters[1:]):
            return
        label = (parameters[0].label or "").removeprefix("const ").removeprefix("std::")
        source, own = (
            parameters[0].type,
            constructor.scope.type_parameters if constructor.scope else [],
        )
        if label in BUILT_IN and label not in NOT_NUMBERS:
            source = partial(self._types.library, NUMBER)
        elif label.rstrip(" &.") in (parameter.name for parameter in own):
            source = partial(self._types.library, BUILT_IN["void"])
        target = partial(self._reader.exact_type, owner)
        add_conversion(self._reader, constructor.node, source, target)
