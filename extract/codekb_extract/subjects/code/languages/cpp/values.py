"""What the expressions of C and C++ stand for."""

from tree_sitter import Node

from codekb_extract.subjects.code.evaluation import READ
from codekb_extract.subjects.code.expressions import Type, Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.cpp.linkage import ARROW, ELEMENT, TARGET, UNDECLARED
from codekb_extract.subjects.code.languages.cpp.overloads import ON_CONSTANT, ON_EITHER, ON_MUTABLE
from codekb_extract.subjects.code.languages.cpp.places import Places
from codekb_extract.subjects.code.languages.cpp.syntax import qualified
from codekb_extract.subjects.code.languages.cpp.types import CONSTANT, POINTER, Types
from codekb_extract.subjects.code.scopes import Binding, Declaration, Parts, Scope
from codekb_extract.subjects.code.tables import VALUE

COMPARISONS = frozenset({"==", "!=", "<", ">", "<=", ">=", "&&", "||", "!", "and", "or", "not"})
SUFFIXES = {"": "$int", "u": "$uint", "l": "$long", "ll": "$longlong", "ul": "$ulong"}
SUFFIXES |= {"lu": "$ulong", "ull": "$ulonglong", "llu": "$ulonglong"}
CHARACTERS = {"L": "$wchar", "u": "$char16", "U": "$char32"}


class Values:
    def __init__(
        self, reader: Language, places: Places, types: Types, sides: dict[Binding, int]
    ) -> None:
        self._reader, self._build, self._places = reader, reader.build, places
        self._types, self._sides = types, sides

    def _method_at(self, node: Node) -> Declaration | None:
        scope: Scope | None = self._reader.scope_at(node.start_byte)
        owner = scope.owner if scope else None
        is_method = owner and owner.role in ("function", "constructor")
        return owner if is_method else None

    def own_side(self, node: Node) -> int:
        """Which of two methods that differ in `const` a bare name means."""
        method = self._method_at(node)
        return ON_CONSTANT if method and "const" in method.modifiers else ON_MUTABLE

    def _side(self, node: Node) -> int:
        """The same for a member of `node`. The field of a constant object is constant too."""
        reader, is_field = self._reader, False
        while node.type == "field_expression":
            operator, receiver = (
                node.child_by_field_name("operator"),
                reader.members[node.id]["receiver"][0],
            )
            if operator and operator.type == "->":
                target = self._types.pointed_to(
                    self._types.type_written_for(reader.value_of(receiver))
                )
                return ON_CONSTANT if _is_constant(target) else ON_EITHER
            node, is_field = receiver, True
        if node.type != "identifier":
            return ON_EITHER
        found = reader.find(reader.text(node), node.start_byte, VALUE)
        if isinstance(found, Declaration):
            return ON_CONSTANT if self.own_side(node) == ON_CONSTANT else ON_EITHER
        if is_field and _is_constant(reader.type_of(found[0].type)):
            return ON_CONSTANT
        return self._sides.get(found[0], ON_EITHER)

    def value_of_identifier(self, node: Node, spaces: int) -> Value:
        reader = self._reader
        name = reader.text(node)
        found = reader.find(name, node.start_byte, spaces)
        if isinstance(found, Declaration):
            side = self.own_side(node) if reader.overloads and spaces != READ else 0
            if name not in reader.scopes[1].members:
                spaces |= UNDECLARED
            return self._build.sought(name, found.number, spaces | side)
        binding = found[0]
        if len(found) > 1:
            return reader.named_value(name, node, spaces)
        if not binding.is_evaluated and (type_ := reader.type_of(binding.type)):
            binding.is_evaluated, binding.result = True, self._types.typed(type_)
        return reader.bound_value(binding)

    def value_of_qualified_identifier(self, node: Node, spaces: int) -> Value:
        parts, is_rooted, arguments = qualified(node)
        names = self._types.names_of(parts, arguments, is_rooted=is_rooted)
        if not names:
            return None
        spaces |= self.own_side(node)
        path = self._places.own_member(names, node) or self._types.path(
            names, node, spaces, is_rooted=is_rooted
        )
        return None if path is None else self._build.named(names[-1], path, spaces)

    value_of_template_function = value_of_template_type = value_of_qualified_identifier
    value_of_type_identifier = value_of_field_identifier = value_of_qualified_identifier
    value_of_template_method = value_of_qualified_identifier

    def read_qualified(self, node: Node, parts: Parts, variant: str) -> None:
        reader = self._reader
        names = qualified(node).names
        if node.id not in reader.ignored and names:
            reader.mention(reader.value_of(node), reader.text(names[-1]), names[-1])

    def value_of_field_expression(self, node: Node, spaces: int) -> Value:
        reader, parts = self._reader, self._reader.members.get(node.id)
        if parts is None:
            return None
        receiver, field = parts["receiver"][0], parts["name"][0]
        if field.type != "field_identifier":
            names = qualified(field).names
            if len(names) != 1:  # `object.Base::method` means that class's.
                return reader.value_of(field, spaces)
            field = names[0]
        operator = node.child_by_field_name("operator")
        if operator and operator.type == "->":
            value, side = self._through(receiver, ARROW), ON_EITHER
        else:
            value = reader.value_of(receiver)
            side = self._side(receiver) if reader.overloads else ON_EITHER
        return self._build.member(value, reader.text(field), spaces | side)

    def _through(self, node: Node | None, field: str) -> Value:
        """The result of `->`, `*` or `[]`."""
        if node is None:
            return None
        value = self._reader.value_of(node)
        if (target := self._types.pointee(value)) is not None:
            return target
        side = self._side(node) if self._reader.overloads else ON_EITHER
        return self._build.member(value, field, VALUE | side)

    def value_of_subscript_expression(self, node: Node, spaces: int) -> Value:
        return self._through(node.child_by_field_name("argument"), ELEMENT)

    def value_of_pointer_expression(self, node: Node, spaces: int) -> Value:
        reader, operand = self._reader, node.child_by_field_name("argument")
        if reader.data.startswith(b"*", node.start_byte):
            return self._through(operand, TARGET)
        value = reader.value_of(operand)
        if type_ := self._types.type_written_for(value):
            return self._types.typed(self._types.pointer_to(type_))
        return self._build.wrap(POINTER, "0", value)

    def value_of_this(self, node: Node, spaces: int) -> Value:
        types, owner = self._types, self._reader.enclosing_type(node)
        path = self._places.classes.get(owner) if owner else None
        type_ = self._reader.exact_type(owner) if path is None else (("", path, None),)
        is_constant = self.own_side(node) == ON_CONSTANT
        return types.typed(types.pointer_to(types.constant(type_) if is_constant else type_))

    def value_of_cast_expression(self, node: Node, spaces: int) -> Value:
        return self._types.typed(self._reader.type_of(node.child_by_field_name("type")))

    value_of_compound_literal_expression = value_of_cast_expression

    def value_of_new_expression(self, node: Node, spaces: int) -> Value:
        type_ = self._reader.type_of(node.child_by_field_name("type"))
        return self._types.typed(self._types.pointer_to(type_))

    def value_of_conditional_expression(self, node: Node, spaces: int) -> Value:
        choices = (node.child_by_field_name(field) for field in ("consequence", "alternative"))
        return self._reader.any_of([c for c in choices if c and c.type != "null"])

    def value_of_comma_expression(self, node: Node, spaces: int) -> Value:
        return self._reader.value_of(node.child_by_field_name("right"))

    def value_of_binary_expression(self, node: Node, spaces: int) -> Value:
        """Arithmetic gives a number, a pointer or a string, as the stub's `$sum` says."""
        reader, operator = self._reader, node.child_by_field_name("operator")
        if operator is None or operator.type in COMPARISONS:
            return self._build.literal("$bool")
        operands = reader.children(node)
        left, right = reader.value_of(operands[0]), reader.value_of(operands[-1])
        written = self._types.type_written_for(left)[:1]
        is_integer = right == self._types.typed(self._types.library("$int"))
        if is_integer and written in self._types.kept_by_integers:
            return left
        if operands[0].type == "string_literal" and not is_integer:
            left = right
        if operator.type == "-" and len(operands) > 1 and not is_integer:
            return self._build.member(left, "$difference", VALUE)
        return self._build.member(left, "$sum", VALUE)

    value_of_unary_expression = value_of_binary_expression

    def value_of_number_literal(self, node: Node, spaces: int) -> Value:
        text = self._reader.text(node).lower()
        if not text.lstrip("-").startswith("0x") and ("." in text or "e" in text):
            name = {"f": "$float", "l": "$longdouble"}.get(text[-1], "$double")
        else:
            name = SUFFIXES.get(text[len(text.rstrip("ul")) :], "$int")
        return self._types.typed(self._types.library(name))

    def _character(self, node: Node) -> Type:
        prefix = self._reader.text_between(node.start_byte, node.start_byte + 2)
        return self._types.library(
            "$char" if prefix == "u8" else CHARACTERS.get(prefix[0], "$char")
        )

    def value_of_char_literal(self, node: Node, spaces: int) -> Value:
        return self._types.typed(self._character(node))

    def value_of_string_literal(self, node: Node, spaces: int) -> Value:
        types = self._types
        return types.typed(types.pointer_to(types.constant(self._character(node))))

    value_of_raw_string_literal = value_of_concatenated_string = value_of_string_literal


def _is_constant(type_: Type) -> bool:
    return any(place == CONSTANT for place, _, _ in type_)
