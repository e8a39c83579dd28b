"""Python's settings, and the hooks by which it departs from the engine."""

from collections.abc import Iterable
from typing import ClassVar

from tree_sitter import Node

from codekb_extract.subjects.code.calls import Site
from codekb_extract.subjects.code.expressions import Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.python import calls, descriptions, exports
from codekb_extract.subjects.code.languages.python.annotations import Annotations
from codekb_extract.subjects.code.languages.python.fields import Fields
from codekb_extract.subjects.code.languages.python.functions import Functions
from codekb_extract.subjects.code.languages.python.generics import Generics
from codekb_extract.subjects.code.languages.python.imports import Imports
from codekb_extract.subjects.code.languages.python.patterns import Patterns
from codekb_extract.subjects.code.languages.python.syntax import CLASS_NAME, SEQUENCES
from codekb_extract.subjects.code.languages.python.values import Values
from codekb_extract.subjects.code.languages.python.variables import Variables
from codekb_extract.subjects.code.scopes import Binding, Declaration, LazyValue, Parts, reaching
from codekb_extract.subjects.code.tables import ANY, DELETE, INSTANCE, STATIC, WRITE


class Python(Language):
    family = "python"
    grammar = "tree_sitter_python:language"
    runs_in_order = True
    literals: ClassVar = {"string": "str", "concatenated_string": "str"}
    transparent = frozenset({"parenthesized_expression", "await", "type"})
    spreads = frozenset({"list_splat", "dictionary_splat"})
    strings = frozenset({"string"})
    sequences = SEQUENCES
    variadic_type = "list"
    call_spaces = ANY | INSTANCE | STATIC
    iteration: ClassVar = {"": ("__iter__", "__next__")}
    exits = frozenset(
        {"return_statement", "raise_statement", "continue_statement", "break_statement"}
    )
    test_words = ("isinstance(",)
    passed_values = frozenset(
        {"attribute", "await", "binary_operator", "call", "identifier", "subscript"}
    )
    nulls = frozenset({"none"})

    def collaborators(self) -> Iterable[object]:
        functions, generics, values = Functions(self), Generics(self), Values(self, self.guards)
        self._imports = Imports(self)
        self._variables = Variables(self, generics, Fields(self), functions.receivers)
        patterns = Patterns(self, values)
        return (
            *(functions, generics, self._imports, self._variables, patterns),
            *(Annotations(self), values),
        )

    def begin(self) -> None:
        self.file.doc = descriptions.docstring(self, self.file.node)

    def describe(self, declaration: Declaration, parts: Parts) -> None:
        descriptions.describe(self, declaration)

    def finish(self) -> None:
        for scope in self.scopes:
            for bindings in scope.bindings.values() if scope.holds_members else ():
                if len(bindings) > 1:
                    for spaces in (ANY, WRITE, DELETE):
                        prefer_last([b for b in bindings if b.spaces & spaces], scope.end - 1)
        self._imports.order_among_stars()
        exports.write_export_list(self)

    def assign_target(
        self, target: Node, value: LazyValue, start: int, end: int | None, type_: Node | None
    ) -> None:
        self._variables.assign(target, value, start, end, type_)

    bind_target = assign_target

    def element_of(self, items: LazyValue, variant: str = "") -> Value:
        element = super().element_of(items)
        if variant != "async":
            return element
        # An `async def` that yields is an `Iterator` here.
        awaited = self.build.invoke(self.value_of(items), "__aiter__", "__anext__")
        return self.build.union([awaited, element])

    def item_at(self, sequence: LazyValue, position: int) -> Value:
        """The stub names the items of a sequence by position."""
        return self.build.member(self.value_of(sequence), f"_item{position}")

    def argument(self, node: Node) -> tuple[str | None, LazyValue]:
        if node.type == "keyword_argument":
            return self.text(node.child(0) or node), node.child_by_field_name("value")
        return None, node

    def callee_name(self, node: Node) -> Node | None:
        if node.id in self.members:
            return node.child_by_field_name("attribute")
        kind = node.type
        if kind != "subscript":
            return node if kind == "identifier" else None
        # Only the convention for names tells the class `Box[int]` from a look-up.
        head = node.child(0)
        name = self.callee_name(head) if head and head.type != "subscript" else None
        return name if name and CLASS_NAME.fullmatch(self.text(name)) else None

    def takes_receiver(self, function: Declaration) -> bool:
        return function.kind != "function" and not {"class", "static"} & {*function.modifiers}

    def is_on_class(self, callee: int) -> bool:
        name = self.build.receiver_name(callee)
        return name is not None and CLASS_NAME.fullmatch(name) is not None

    def call_site(self, node: Node, parts: Parts, variant: str) -> Site:
        return calls.read_site(self, node, parts["callee"][0])


def prefer_last(bindings: list[Binding], end: int) -> None:
    """Of several definitions of a name, each is meant that no later one surely replaces."""
    last = [b.declaration for b in reaching(bindings, end, ~0) if b.declaration]
    best = min((declaration.preference for declaration in last), default=None)
    for declaration in (b.declaration for b in bindings if b.declaration):
        if best is not None and declaration not in last:
            declaration.preference = best + 1
