"""PHP's settings, and the hooks by which it departs from the engine."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from tree_sitter import Node

from codekb_extract.subjects.code.calls import Site
from codekb_extract.subjects.code.expressions import Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.php.calls import Calls
from codekb_extract.subjects.code.languages.php.definitions import Definitions
from codekb_extract.subjects.code.languages.php.docblocks import Docblocks
from codekb_extract.subjects.code.languages.php.functions import Functions
from codekb_extract.subjects.code.languages.php.names import Names
from codekb_extract.subjects.code.languages.php.types import Types
from codekb_extract.subjects.code.languages.php.variables import Variables
from codekb_extract.subjects.code.scopes import Binding, Declaration, LazyValue, Parts
from codekb_extract.subjects.code.tables import ANY, CALL, INSTANCE, TYPE, VALUE


class Php(Language):
    family = "php"
    grammar = "tree_sitter_php:language_php"
    identifiers = frozenset({"name"})
    spaces: ClassVar = {
        **dict.fromkeys(("type", "namespace"), TYPE),
        **dict.fromkeys(("function", "constructor"), CALL),
        **dict.fromkeys(("value", "local"), VALUE),
    }
    transparent = frozenset(
        {
            *("parenthesized_expression", "clone_expression", "error_suppression_expression"),
            *("named_type", "optional_type", "by_ref"),
        }
    )
    call_spaces = ANY | INSTANCE
    exits = frozenset({"return", "throw", "continue", "break", "exit", "die", "abort"})
    test_words = ("instanceof",)

    def collaborators(self) -> Iterable[object]:
        self.names, self.docs = Names(self), Docblocks(self)
        types = Types(self, self.names)
        self._variables = Variables(self, self.docs, types)
        self._functions = Functions(self, self.docs, types)
        self._definitions = Definitions(self, self.docs, types, self._functions)
        self._calls = Calls(self, self.names)
        return (
            *(self.names, self.docs, types, self._variables),
            *(self._functions, self._definitions, self._calls),
        )

    def describe(self, declaration: Declaration, parts: Parts) -> None:
        self._definitions.describe(declaration, parts["name"][0])

    def finish(self) -> None:
        self._definitions.finish()
        self._variables.give_properties_their_values()

    def find(self, name: str, position: int, spaces: int) -> list[Binding] | Declaration:
        if name[:1] == "$":
            return self._variables.find(name, position) or self.file
        return super().find(name, position, spaces)

    def path(self, names: Sequence[str], node: Node, spaces: int = ANY) -> int | None:
        return self.names.path_at(node)

    def assign_target(
        self, target: Node, value: LazyValue, start: int, end: int | None, type_: Node | None
    ) -> None:
        self._variables.assign(target, value, start, end, type_)

    bind_target = assign_target

    def element_of(self, items: LazyValue, variant: str = "") -> Value:
        """In the stub, an iterator is its own `getIterator`."""
        return self.build.invoke(self.value_of(items), "getIterator", "current")

    def argument(self, node: Node) -> tuple[str | None, LazyValue]:
        count = node.named_child_count
        keyword = node.child_by_field_name("name") if count > 1 else None
        return keyword and self.text(keyword), node.named_child(count - 1) if count else None

    def call_site(self, node: Node, parts: Parts, variant: str) -> Site:
        return self._calls.site(node, parts["callee"][0], variant)
