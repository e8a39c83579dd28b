"""The type that the code around an expression wants of it, which types a closure's parameters."""

from functools import partial

from tree_sitter import Node

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.code.expressions import Value
from codekb_extract.subjects.code.languages.typescript.narrowing import TypeScriptNarrowing
from codekb_extract.subjects.code.languages.typescript.syntax import field, has_type
from codekb_extract.subjects.code.scopes import LazyType, Scope
from codekb_extract.subjects.code.tables import CALL

# Nodes that want of a child whatever is wanted of themselves.
PASS_EXPECTATION = {"parenthesized_expression", "ternary_expression", "binary_expression"}


class TypeScriptExpectations(TypeScriptNarrowing):
    def __init__(self, source: Source, facts: Facts, root: Node) -> None:
        super().__init__(source, facts, root)
        self.function_nodes: dict[Scope, Node] = {}
        """The function of each scope, whose own node may be the variable that holds it."""

    def infer_parameters(self, closure: Scope) -> None:
        function = self.function_nodes.get(closure)
        for position, binding in enumerate(closure.parameters):
            if function and binding.value is None:
                binding.value = partial(self._expected_parameter, function, position)

    def _expected_parameter(self, function: Node, position: int) -> Value:
        """An object's function may be wanted as a method, which tells its parameters otherwise."""
        wanted = self.expected(function)
        parameter = self.build.parameter(wanted, position)
        if wanted is None or not has_type(function.parent, "object", "pair"):
            return parameter
        return self.build.union([parameter, self.build.step("expected", wanted, str(position))])

    def expected(self, node: Node) -> Value:
        parent = node.parent
        if parent is None:
            return None
        kind = parent.type
        if kind == "arguments":
            return super().expected(node)
        if not self.is_typed and (documented := self._documented_expectation(parent)):
            return self.build.typed(self.type_of(documented))
        if kind in PASS_EXPECTATION:
            return self.expected(parent)
        if kind in ("variable_declarator", "public_field_definition", "required_parameter"):
            return self.annotated(field(parent, "type"))
        if kind in ("as_expression", "satisfies_expression"):
            return self.annotated(parent.children[-1])
        if kind == "assignment_expression":
            return self._expected_assigned(field(parent, "left")) if self.is_typed else None
        if kind == "array":
            return self.build.member(self.expected(parent), "[]")
        if kind in ("return_statement", "arrow_function"):
            return self._expected_result(parent)
        if kind == "jsx_expression" and (attribute := parent.parent):
            return self._expected_attribute(attribute)
        if kind == "pair":
            return self._expected_member(parent.parent, field(parent, "key"))
        return self._expected_member(parent, field(node, "name")) if kind == "object" else None

    def _documented_expectation(self, parent: Node) -> LazyType:
        if parent.type == "parenthesized_expression":
            return self.cast(parent)
        is_declaration = parent.type in ("variable_declarator", "assignment_expression")
        return self.documented(parent).get("@type") if is_declaration else None

    def _expected_assigned(self, target: Node | None) -> Value:
        """A member that its type does not name has the type of the index signature."""
        holder = field(target, "object") if target and target.type == "member_expression" else None
        indexed = self.build.member(self.value_of(holder), "[]")
        return self.build.union([self.value_of(target), indexed])

    def _expected_member(self, container: Node | None, key: Node | None) -> Value:
        if container is None or key is None:
            return None
        wanted = self.expected(container)
        return self.build.union([self.build.member(wanted, n) for n in (self.name_of(key), "[]")])

    def _expected_result(self, within: Node) -> Value:
        scope = self.functions.get(within.id) or self.scope_at(within.start_byte).function()
        function = self.function_nodes.get(scope) if scope else None
        if function is None:
            return None
        if declared := field(function, "return_type"):
            return self.awaited(self.annotated(declared))
        return self.build.result(self.expected(function))

    def _expected_attribute(self, attribute: Node) -> Value:
        tag = field(attribute.parent, "name") if attribute.parent else None
        if attribute.type != "jsx_attribute" or tag is None or self.text(tag).islower():
            return None
        if (component := self.value_of(tag, CALL)) is None:
            return None
        properties = self.build.parameter(component, 0), self.build.step("expected", component, "0")
        return self.build.member(self.build.union(properties), self.text(attribute.children[0]))
