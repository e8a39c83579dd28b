"""Settles how each function is found, once all of a file's functions are known."""

import re
from collections import defaultdict
from functools import partial

from codekb_extract.subjects.code.expressions import Type, Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.cpp.places import ELSEWHERE, PROTOTYPE, Places
from codekb_extract.subjects.code.languages.cpp.records import Records, add_conversion
from codekb_extract.subjects.code.languages.cpp.tables import Linkage
from codekb_extract.subjects.code.languages.cpp.types import BUILT_IN, NUMBER, Types
from codekb_extract.subjects.code.scopes import Declaration
from codekb_extract.subjects.code.tables import CALL, INSTANCE, MACRO, STATIC, VALUE

ON_MUTABLE, ON_CONSTANT = INSTANCE, STATIC
"""The spaces of two methods that differ only in `const`."""
ON_EITHER = ON_MUTABLE | ON_CONSTANT
ARROW, TARGET, ELEMENT = "$arrow", "$target", "$element"
OPERATOR_FIELDS = {("operator->", 0): ARROW, ("operator*", 0): TARGET, ("operator[]", 1): ELEMENT}
"""By an operator's name and arity, the hidden field that has the type of its result."""
NOISE = re.compile(r"(?:\w+(?:<[^<>]*>)?)?\s*::|\b(?:struct|class|enum|typename|register)\b|\s")
NOT_NUMBERS = ("void", "bool")
REPLACEABLE = frozenset({
    "abort", "accept", "bind", "calloc", "close", "connect", "error", "exit", "fclose", "fopen",
    "fprintf", "fread", "free", "fwrite", "ioctl", "main", "malloc", "memcmp", "memcpy", "memmove",
    "memset", "mmap", "open", "poll", "printf", "read", "realloc", "recv", "select", "send",
    "sleep", "snprintf", "socket", "stat", "strcmp", "strdup", "strlen", "time", "write",
})  # fmt: skip
"""Library functions that tests and tools often replace. A call means the library's."""


def signature_of(function: Declaration) -> str | None:
    if not (function.is_overloadable and function.scope):
        return None
    labels = [NOISE.sub("", parameter.label or "") for parameter in function.scope.parameters]
    plain = [
        label if "*" in label or "&" in label else label.replace("const", "") for label in labels
    ]
    marks = [mark for mark in function.modifiers if mark in ("const", "&", "&&")]
    return f"{','.join(plain)}){''.join(marks)}"


def arity_of(function: Declaration) -> int:
    return len(function.scope.parameters) if function.scope else 0


class Linker:
    def __init__(self, reader: Language, places: Places, types: Types, records: Records) -> None:
        self._reader, self._places, self._types, self._records = reader, places, types, records
        self._docs: dict[tuple[str, str, str | None], Declaration] = {}
        """The prototypes of this file's methods."""

    def settle(self, owner: Declaration, namesakes: list[Declaration]) -> None:
        alike: dict[str | None, list[Declaration]] = defaultdict(list)
        for function in namesakes:
            alike[signature_of(function)].append(function)
        for signature, functions in alike.items():
            definitions = [function for function in functions if function.kind]
            prototypes = [function for function in functions if not function.kind]
            for prototype in prototypes:
                for definition in definitions:
                    self._merge(prototype, definition)
            kept = definitions or prototypes[:1]
            for function in functions:
                function.is_conditional = len(kept) > 1
                if function not in kept:
                    function.placement = "none"
                elif owner in self._places.classes:
                    self._out_of_line(owner, function, signature)
                elif owner.role == "type":
                    self._member(owner, function, signature, alike)
                else:
                    self._free(function, signature)
        is_private = any(f.placement == "private" and f.is_overloadable for f in namesakes)
        if is_private and owner.role == "namespace":
            # The overloads that headers declare are not hidden by this file's own.
            name = namesakes[0].name
            others = self._reader.declare(name, "alias", namesakes[0].node, parent=owner)
            others.target = self._reader.path_to(owner, [name])
            others.placement, others.spaces = "private", CALL

    @staticmethod
    def _merge(prototype: Declaration, definition: Declaration) -> None:
        definition.doc = definition.doc or prototype.doc
        if prototype.visibility != "public":
            definition.visibility = prototype.visibility
        if prototype.scope and definition.scope:
            for said, own in zip(
                prototype.scope.parameters, definition.scope.parameters, strict=False
            ):
                own.is_optional |= said.is_optional

    def _link(
        self, function: Declaration, signature: str | None, *, is_internal: bool = False
    ) -> None:
        row = Linkage(
            function.number, not function.kind, is_internal, signature, arity_of(function)
        )
        self._reader.facts.add(row)

    def _out_of_line(
        self, holder: Declaration, function: Declaration, signature: str | None
    ) -> None:
        """Calls find its prototype, which has the default arguments."""
        function.placement, function.spaces = "none", MACRO
        if function.kind:
            self._link(function, signature)
        else:
            function.attached_to = None
        if prototype := self._docs.get((holder.name.split("::")[-2], function.name, signature)):
            self._merge(prototype, function)

    def _free(self, function: Declaration, signature: str | None) -> None:
        reader, is_internal = self._reader, function.visibility == "private"
        self._link(function, signature, is_internal=is_internal and not self._places.is_header)
        function.preference = 0 if function.kind else PROTOTYPE
        if self._places.is_header:
            # Of the headers that a file includes, each build picks those that define a name once.
            function.is_conditional |= signature is None
            return
        function.placement = "private"
        if (
            function.kind
            and signature is None
            and not is_internal
            and function.name not in REPLACEABLE
        ):
            # The linker finds it even where no prototype can be read.
            alias = reader.declare(function.name, "alias", function.node, parent=self._places.root)
            alias.target, alias.spaces = reader.path_to(function), function.spaces
            alias.preference = ELSEWHERE

    def _member(
        self,
        owner: Declaration,
        method: Declaration,
        signature: str | None,
        alike: dict[str | None, list[Declaration]],
    ) -> None:
        reader, modifiers = self._reader, method.modifiers
        if not method.kind:
            self._link(method, signature)
            self._docs[owner.name, method.name, signature] = method
        if method.role == "constructor":
            method.placement = "none"
            self._convert_from(owner, method)
            return
        may_override = owner in self._records.derived and "static" not in modifiers
        method.is_virtual = may_override or "virtual" in modifiers
        parameters = (signature or "").rpartition(")")[0]
        sides = {
            "const" in key.rpartition(")")[2]
            for key in alike
            if key and key.rpartition(")")[0] == parameters
        }
        if len(sides) > 1:
            method.spaces = ON_CONSTANT if "const" in modifiers else ON_MUTABLE
        else:
            method.spaces = VALUE | CALL | ON_EITHER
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
        result = reader.instance_of(operator.type) or (
            operator.scope and reader.returned(operator.scope)
        )
        return reader.build.member(result, ARROW, VALUE | ON_EITHER) if field == ARROW else result

    def _convert_from(self, owner: Declaration, constructor: Declaration) -> None:
        parameters = constructor.scope.parameters if constructor.scope else []
        if not parameters or "explicit" in constructor.modifiers:
            return
        if all(other.is_optional for other in parameters[1:]):
            label = (parameters[0].label or "").removeprefix("const ").removeprefix("std::")
            is_number = label in BUILT_IN and label not in NOT_NUMBERS
            source = partial(self._types.library, NUMBER) if is_number else parameters[0].type
            add_conversion(
                self._reader, constructor.node, source, partial(self._reader.exact_type, owner)
            )
