"""What a function takes and gives."""

from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.descriptions import one_line
from codekb_extract.subjects.code.expressions import Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.php.docblocks import Docblock, Docblocks
from codekb_extract.subjects.code.languages.php.types import Types
from codekb_extract.subjects.code.scopes import Declaration, LazyType, LazyValue, Parts, Scope
from codekb_extract.subjects.code.tables import VALUE

VISIBILITIES = ("public", "protected", "private")


def describe_member(reader: Language, declaration: Declaration, doc: Docblock) -> None:
    """Its modifiers, attributes, signature and doc."""
    node, words, start = declaration.node, [], declaration.node.start_byte
    for child in node.named_children:
        if child.type == "attribute_list":
            attributes = (one for group in reader.children(child) for one in reader.children(group))
            declaration.attributes = [one_line(reader.text(one)) for one in attributes]
            start = child.end_byte
        elif child.type.endswith("_modifier") and child.type != "reference_modifier":
            words.append(reader.text(child).lower())
        elif not child.is_extra:
            break
    declaration.visibility = next((word for word in words if word in VISIBILITIES), "public")
    declaration.modifiers = [word for word in words if word not in VISIBILITIES]
    declaration.is_virtual &= "private" not in words
    declaration.doc = doc.text or None
    if "test" in doc.tags:  # The tag is older than PHPUnit's attribute, and means the same.
        declaration.attributes = [*declaration.attributes, "Test"]
    end = declaration.body.start_byte if declaration.body else min(node.end_byte, start + 1000)
    header = reader.data[start:end].decode(errors="replace").strip()
    header = header.partition("\n")[0] if declaration.role == "value" else header
    declaration.signature = one_line(header).rstrip(" ;{")


class Functions:
    def __init__(self, reader: Language, docs: Docblocks, types: Types) -> None:
        self._reader, self._docs, self._types = reader, docs, types
        self._typed: set[Scope] = set()
        """The functions whose result is not inferred from what they return."""

    def add_result(self, function: Declaration, doc: Docblock) -> None:
        reader, node = self._reader, function.node
        native, documented = node.child_by_field_name("return_type"), doc.type("return")
        function.type = self._types.declared(native, documented, node)
        function.return_type = one_line(reader.text(native)) if native else documented or None
        if documented:
            self._hand_down(function, "return", function.type)
        if function.type or not self._types.is_vague(native):
            self._typed.add(reader.scope)
        elif "inheritdoc" in doc.text.lower() or not function.body:
            self._typed.add(reader.scope)
            function.values.append(partial(self._inherited, function, "return"))

    def _hand_down(self, method: Declaration, part: str, type_: LazyType) -> None:
        """An override inherits the types in a docblock, so each is also a hidden member."""
        if method.is_virtual and type_:
            name, class_ = f"{method.name}({part})", method.parent
            self._reader.declare(name, "value", method.node, parent=class_).type = type_

    def _inherited(self, method: Declaration, part: str) -> Value:
        bases = self._reader.self_value(method.parent, "super") if method.is_virtual else None
        return self._reader.build.member(bases, f"{method.name}({part})", VALUE)

    def declare_closure(self, node: Node, parts: Parts, variant: str) -> None:
        reader = self._reader
        scope = reader.open_scope(node, is_function=True)
        native = node.child_by_field_name("return_type")
        if self._types.is_vague(native):
            scope.returns.extend(parts.get("value", ()))
        else:
            self._typed.add(scope)
            scope.returns.append(partial(reader.instance_of, native))
            reader.bind("return", scope.start, None, native)  # It is a use, called or not.

    def declare_return(self, node: Node, parts: Parts, variant: str) -> None:
        self._give(node)

    def declare_yield(self, node: Node, parts: Parts, variant: str) -> None:
        reader, operand = self._reader, self._reader.inner(node)
        is_from = operand and operand.type != "array_element_initializer"
        item = partial(reader.element_of if is_from else reader.value_of, operand)
        self._give(lambda: reader.build.wrap("Generator", "1", item()))

    def _give(self, value: LazyValue) -> None:
        function = self._reader.scope.function()
        if function and function not in self._typed:
            function.returns.append(value)

    def declare_parameters(self, node: Node, parts: Parts, variant: str) -> None:
        reader, scope = self._reader, self._reader.scope
        doc, function = self._docs.of(scope.node), scope.owner
        for position, parameter in enumerate(reader.children(node)):
            variable = parameter.child_by_field_name("name")
            name = reader.text(variable).lstrip("& ") if variable else ""
            native = parameter.child_by_field_name("type")
            documented = doc.type("param", name) or self._docs.of(parameter).type("var")
            type_ = self._types.declared(native, documented, parameter)
            binding = reader.add_parameter(name, type_)
            binding.is_variadic = parameter.type == "variadic_parameter"
            if not self._types.is_vague(native):
                binding.value = _unknown
            elif function.scope is scope and type_:
                self._hand_down(function, str(position), type_)
            elif function.scope is scope and not documented:
                binding.value = partial(self._inherited, function, str(position))
            if parameter.type == "property_promotion_parameter" and function.parent:
                field = reader.declare(name[1:], "value", parameter, "field", function.parent)
                describe_member(reader, field, self._docs.of(parameter))
                field.type, field.is_hoisted = type_, True
                field.return_type = reader.text(native) if native else documented or None


def _unknown() -> Value:
    return None
