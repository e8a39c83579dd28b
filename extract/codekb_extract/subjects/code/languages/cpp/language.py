"""The settings of C and C++, and the hooks by which they depart from the engine."""

from collections.abc import Iterable
from typing import ClassVar

from tree_sitter import Node, Tree

from codekb_extract.api.source import Source
from codekb_extract.subjects.code.calls import Site
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.cpp.calls import Calls
from codekb_extract.subjects.code.languages.cpp.functions import Functions
from codekb_extract.subjects.code.languages.cpp.linkage import Linker
from codekb_extract.subjects.code.languages.cpp.macros import Macros
from codekb_extract.subjects.code.languages.cpp.made_functions import MadeFunctions
from codekb_extract.subjects.code.languages.cpp.places import Places
from codekb_extract.subjects.code.languages.cpp.preprocessor import (
    C_GRAMMAR,
    CPP_GRAMMAR,
    Parsed,
    parse_c,
    parse_cpp,
)
from codekb_extract.subjects.code.languages.cpp.records import Records
from codekb_extract.subjects.code.languages.cpp.types import Types
from codekb_extract.subjects.code.languages.cpp.values import Values
from codekb_extract.subjects.code.languages.cpp.variables import Variables
from codekb_extract.subjects.code.scopes import (
    Binding,
    Declaration,
    Parts,
    Scope,
    reaching,
    type_parameters_among,
)
from codekb_extract.subjects.code.tables import CALL, VALUE


class C(Language):
    family = "c"
    grammar = C_GRAMMAR
    queries: ClassVar[tuple[str, ...]] = ("c.scm",)
    is_header: ClassVar[bool] = False
    spaces: ClassVar = dict.fromkeys(("function", "constructor", "value", "local"), VALUE | CALL)
    transparent = frozenset(
        {"parenthesized_expression", "update_expression", "assignment_expression"}
    )
    spreads = frozenset({"parameter_pack_expansion"})
    literals: ClassVar = {
        "true": "$bool",
        "false": "$bool",
        "null": "nullptr_t",
        "sizeof_expression": "$ulong",
    }

    @classmethod
    def parsed(cls, source: Source) -> Parsed:
        return source.shared(parse_c)

    @classmethod
    def parse(cls, source: Source) -> Tree:
        return cls.parsed(source).tree

    def collaborators(self) -> Iterable[object]:
        parsed = self.parsed(self.source)
        places, types = Places(self, parsed, is_header=self.is_header), Types(self)
        self.places, self.types = places, types
        self._records = records = Records(self, places, types)
        self.routines = Functions(
            self, places, types, records, MadeFunctions(self, places, parsed.tokens)
        )
        self._linker, self._calls = Linker(self, places, types, records), Calls(self, types)
        self._macros = Macros(self, places, types, parsed)
        variables = Variables(self, places, types, records, self.routines)
        values = Values(self, places, types, variables.sides)
        return places, types, records, self.routines, variables, values, self._calls

    def finish(self) -> None:
        self._records.link_announced()
        for (owner, _), namesakes in self.routines.declared.items():
            self._linker.settle(owner, namesakes)
        self._macros.declare()
        self.deferred.append(self._macros.read)

    def infer_parameters(self, closure: Scope) -> None:
        """An `auto` parameter has whatever type each caller gives it."""

    def find(self, name: str, position: int, spaces: int) -> list[Binding] | Declaration:
        """As the engine's, but several scopes can have one owner, as a namespace's blocks do."""
        scope: Scope | None = self.scopes[self.scope_ranges.at(position)]
        start = None
        while scope is not None and scope.outer is not None:
            in_body, owner = position >= scope.body_start, scope.owner
            if bindings := scope.bindings.get(name):
                found = (
                    reaching(bindings, position, spaces)
                    if in_body
                    else type_parameters_among(bindings, spaces)
                )
                if found:
                    return found
            if in_body and owner.is_searched and scope.outer.owner is not owner:
                start = start or owner
                if scope.members.get(name, 0) & spaces:
                    break
            scope = scope.outer
        return start or self.scopes[1].owner

    def call_site(self, node: Node, parts: Parts, variant: str) -> Site | None:  # type: ignore[override]
        return self._calls.site(node, parts, variant)


class Cpp(C):
    grammar = CPP_GRAMMAR
    queries = ("c.scm", "cpp.scm")
    implicit_members = overloads = True

    @classmethod
    def parsed(cls, source: Source) -> Parsed:
        return source.shared(parse_cpp)


class CHeader(C):
    is_header = True


class CppHeader(Cpp):
    is_header = True
