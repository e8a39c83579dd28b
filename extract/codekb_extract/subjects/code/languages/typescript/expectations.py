"""The type that the code around an expression wants of it, which types a closure's parameters."""

from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.expressions import FUNCTION, RESULT, Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.typescript.annotations import annotated
from codekb_extract.subjects.code.languages.typescript.functions import Functions
from codekb_extract.subjects.code.languages.typescript.jsdoc import JsDoc
from codekb_extract.subjects.code.languages.typescript.libraries import selected_state, store_type
from codekb_extract.subjects.code.languages.typescript.syntax import field, has_type, name_of
from codekb_extract.subjects.code.languages.typescript.values import awaited
from codekb_extract.subjects.code.scopes import LazyType, Scope
from codekb_extract.subjects.code.tables import CALL

# Nodes that want of a child whatever is wanted of themselves.
PASS_EXPECTATION = {"parenthesized_expression", "ternary_expression", "binary_expression"}


class Expectations:
    def __init__(
        self, reader: Language, functions: Functions, jsdoc: JsDoc, is_typed: bool
    ) -> None:
        self._reader, self._build = reader, reader.build
        self._functions, self._jsdoc, self._is_typed = functions, jsdoc, is_typed

    def infer_parameters(self, closure: Scope) -> None:
        function = self._functions.nodes.get(closure)
        for position, binding in enumerate(closure.parameters):
            if function and binding.value is None:
                binding.value = partial(self._parameter, function, position)

    def _parameter(self, function: Node, position: int) -> Value:
        """An object's function may be wanted as a method, which tells its parameters otherwise."""
        wanted = self.expected(function)
        parameter = self._build.parameter(wanted, position)
        if position == 0 and has_type(function.parent, "arguments"):
            return self._build.union([parameter, selected_state(self._reader, function)])
        if position == 1 and (state := store_type(self._reader, function)):
            return self._build.wrap(FUNCTION, RESULT, self._reader.instance_of(state))
        if wanted is None or not has_type(function.parent, "object", "pair"):
            return parameter
        return self._build.union([parameter, self._build.step("expected", wanted, str(position))])

    def expected(self, node: Node) -> Value:
        reader, parent = self._reader, node.parent
        if parent is None:
            return None
        kind = parent.type
        if kind == "arguments":
            return reader.expected_argument(node)
        if not self._is_typed and (documented := self._documented(parent)):
            return self._build.typed(reader.type_of(documented))
        if kind in PASS_EXPECTATION:
            return self.expected(parent)
        if kind in ("variable_declarator", "public_field_definition", "required_parameter"):
            return annotated(reader, field(parent, "type"))
        if kind in ("as_expression", "satisfies_expression"):
            return annotated(reader, parent.children[-1])
        if kind == "assignment_expression":
            return self._assigned(field(parent, "left")) if self._is_typed else None
        if kind == "array":
            return self._build.member(self.expected(parent), "[]")
        if kind in ("return_statement", "arrow_function"):
            return self._result(parent)
        if kind == "jsx_expression" and (attribute := parent.parent):
            return self._attribute(attribute)
        if kind == "pair":
            return self._member(parent.parent, field(parent, "key"))
        return self._member(parent, field(node, "name")) if kind == "object" else None

    def _documented(self, parent: Node) -> LazyType:
        if parent.type == "parenthesized_expression":
            return self._jsdoc.cast(parent)
        is_declaration = parent.type in ("variable_declarator", "assignment_expression")
        return self._jsdoc.declared_type(parent) if is_declaration else None

    def _assigned(self, target: Node | None) -> Value:
        """A member that its type does not name has the type of the index signature."""
        holder = field(target, "object") if target and target.type == "member_expression" else None
        indexed = self._build.member(self._reader.value_of(holder), "[]")
        return self._build.union([self._reader.value_of(target), indexed])

    def _member(self, container: Node | None, key: Node | None) -> Value:
        if container is None or key is None:
            return None
        wanted, names = self.expected(container), (name_of(self._reader, key), "[]")
        return self._build.union([self._build.member(wanted, name) for name in names])

    def _result(self, within: Node) -> Value:
        reader = self._reader
        scope = reader.functions.get(within.id) or reader.scope_at(within.start_byte).function()
        function = self._functions.nodes.get(scope) if scope else None
        if function is None:
            return None
        if declared := field(function, "return_type"):
            return awaited(self._build, annotated(reader, declared))
        return self._build.result(self.expected(function))

    def _attribute(self, attribute: Node) -> Value:
        """An attribute of a JSX tag is a member of its component's first parameter."""
        reader, build = self._reader, self._build
        tag = field(attribute.parent, "name") if attribute.parent else None
        if attribute.type != "jsx_attribute" or tag is None or reader.text(tag).islower():
            return None
        if (component := reader.value_of(tag, CALL)) is None:
            return None
        properties = build.parameter(component, 0), build.step("expected", component, "0")
        return build.member(build.union(properties), reader.text(attribute.children[0]))
