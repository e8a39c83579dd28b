"""What an expression's text or its declaration tells: whether it is a reference, or a range."""

import re

from tree_sitter import Node

from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.rust.generics import type_parameter
from codekb_extract.subjects.code.languages.rust.paths import local_bindings
from codekb_extract.subjects.code.languages.rust.syntax import callee_of, field, name_of, segments
from codekb_extract.subjects.code.scopes import Binding, LazyType

BORROWED, OWNED = " borrowed", " owned"
"""The two forms. A reference stands for what it points at, so types do not tell them apart."""
BY_FORM = {"from", "into_iter", "try_from"}
"""Often implemented for both `T` and `&T`, so each also has a name that ends in its form."""
CALL_FORMS = {
    **dict.fromkeys(("as_bytes", "as_path", "as_slice", "as_str", "trim"), BORROWED),
    **dict.fromkeys(("collect", "concat", "format", "into_owned", "new", "repeat", "vec"), OWNED),
    **dict.fromkeys(("to_lowercase", "to_owned", "to_string", "to_uppercase", "to_vec"), OWNED),
    "with_capacity": OWNED,
}
FORMS = {
    **dict.fromkeys(("reference_expression", "string_literal", "raw_string_literal"), BORROWED),
    **dict.fromkeys(("array_expression", "struct_expression", "tuple_expression"), OWNED),
}
DEREFERENCES = (".as_mut", ".as_ref", ".deref", ".deref_mut")
RANGE_TYPE = re.compile(r"(?:\w+::)*Range(?:From|Full|Inclusive|To|ToInclusive)?(?:<usize>)?")


def form_of_type(reader: Language, type_: LazyType) -> str | None:
    if not isinstance(type_, Node) or type_parameter(reader, reader.text(type_), type_):
        return None
    if type_.type in ("abstract_type", "metavariable") or reader.text(type_).startswith("Self"):
        return None
    # What is named like a borrow, as `as_str` is, may give an `Option` of one.
    if segments(reader, type_) == ["Option"]:
        return None
    return BORROWED if type_.type == "reference_type" else OWNED


class Forms:
    def __init__(self, reader: Language) -> None:
        self._reader = reader
        self._lets: dict[tuple[str, int], Node] = {}
        """Each `let` of one plain name, by that name and where it starts to be seen."""

    def note_let(self, name: str, let: Node) -> None:
        self._lets[name, let.end_byte] = let

    def _declared(self, variable: Binding) -> tuple[LazyType, Node | None]:
        """The type and the value that a variable is declared with."""
        if let := self._lets.get((variable.name, variable.start)):
            return field(let, "type"), field(let, "value")
        return variable.type, None

    def _bindings(self, name: Node) -> list[Binding]:
        return local_bindings(self._reader, name_of(self._reader, name), name)

    def of(self, node: Node | None) -> str | None:
        """The form of an expression, where it is known."""
        if node and node.type == "identifier":
            bindings = self._bindings(node)
            if len(bindings) != 1:
                return None
            type_, value = self._declared(bindings[0])
            return form_of_type(self._reader, type_) if type_ else self.of(value)
        if node and node.type == "call_expression":
            callee = callee_of(node)
            name = callee.children[-1] if callee.children else callee
            return CALL_FORMS.get(self._reader.text(name))
        return FORMS.get(node.type) if node else None

    def is_content(self, node: Node) -> bool:
        """Whether an expression takes off any pointer. One `*` may take off only a reference."""
        while node.type in ("parenthesized_expression", "reference_expression"):
            node = self._reader.children(node)[-1]
        if node.type == "call_expression":
            return self._reader.text(node.children[0]).endswith(DEREFERENCES)
        if node.type != "unary_expression" or node.children[0].type != "*":
            return False
        operand = node.children[-1]
        return operand.type in ("field_expression", "unary_expression") or self.of(operand) == OWNED

    def is_range(self, node: Node) -> bool:
        """Whether an index takes a slice."""
        if node.type == "call_expression" and self._reader.text(node).endswith(".clone()"):
            return self.is_range(node.children[0].children[0])
        if node.type == "identifier" and (bindings := self._bindings(node)):
            type_, value = self._declared(bindings[0])
            if isinstance(type_, Node):
                return bool(RANGE_TYPE.fullmatch(self._reader.text(type_)))
            return value is not None and self.is_range(value)
        return node.type == "range_expression"
