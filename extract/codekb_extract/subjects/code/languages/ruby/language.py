"""Ruby's settings, and the hooks by which it departs from the engine."""

from collections.abc import Iterable
from typing import ClassVar

from tree_sitter import Node

from codekb_extract.subjects.code.calls import Site
from codekb_extract.subjects.code.expressions import Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.ruby.calls import Calls
from codekb_extract.subjects.code.languages.ruby.constants import Constants
from codekb_extract.subjects.code.languages.ruby.factories import Factories
from codekb_extract.subjects.code.languages.ruby.macros import Macros
from codekb_extract.subjects.code.languages.ruby.methods import Methods
from codekb_extract.subjects.code.languages.ruby.selves import Selves
from codekb_extract.subjects.code.languages.ruby.syntax import yielded_name
from codekb_extract.subjects.code.languages.ruby.variables import Variables
from codekb_extract.subjects.code.scopes import Binding, Declaration, LazyValue, Parts
from codekb_extract.subjects.code.tables import VALUE


class Ruby(Language):
    family = "ruby"
    grammar = "tree_sitter_ruby:language"
    spaces: ClassVar = {"local": VALUE}
    sequences = frozenset(
        {"left_assignment_list", "destructured_left_assignment", "destructured_parameter"}
    )
    literals: ClassVar = {
        **dict.fromkeys(("string", "heredoc_beginning", "chained_string"), "String"),
        **dict.fromkeys(("string_array", "symbol_array"), "Array"),
        "simple_symbol": "Symbol",
        "integer": "Integer",
        "regex": "Regexp",
        "hash": "Hash",
    }
    exits = frozenset({"return", "raise", "fail", "next", "break"})
    test_words = ("is_a?", "kind_of?", "instance_of?")

    def collaborators(self) -> Iterable[object]:
        self.open_namespace("", self.file.node, self.file.end)
        self.selves = selves = Selves(self)
        self.methods = methods = Methods(self, selves)
        constants = Constants(self, selves, methods)
        self._variables = Variables(self, selves, constants)
        factories = Factories(self)
        self._calls = Calls(self, selves, methods, self._variables, factories)
        macros = Macros(self, selves, methods)
        return selves, methods, constants, self._variables, self._calls, macros, factories

    def finish(self) -> None:
        self.methods.finish()

    def find(self, name: str, position: int, spaces: int) -> list[Binding] | Declaration:
        """Only a local variable is sought as a value alone."""
        if spaces == VALUE:
            return self._variables.find(name, position) or self.file
        return super().find(name, position, spaces)

    def assign_target(
        self, target: Node, value: LazyValue, start: int, end: int | None, type_: Node | None
    ) -> None:
        self._variables.assign(target, value, start, end)

    bind_target = assign_target

    def element_of(self, items: LazyValue, variant: str = "") -> Value:
        return self.build.member(self.value_of(items), yielded_name("each", 0))

    def call_site(self, node: Node, parts: Parts, variant: str) -> Site:
        return self._calls.site(node, parts["callee"][0])
