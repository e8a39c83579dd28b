"""TypeScript's local names: parameters, patterns and loops."""

from functools import partial
from typing import NamedTuple

from tree_sitter import Node

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.code.expressions import Value
from codekb_extract.subjects.code.languages.typescript.expectations import TypeScriptExpectations
from codekb_extract.subjects.code.languages.typescript.syntax import (
    PLAIN_NAMES,
    child_of_type,
    field,
    has_type,
    inner,
    operands,
)
from codekb_extract.subjects.code.languages.typescript.types import THIS_POSITION
from codekb_extract.subjects.code.scopes import (
    Binding,
    Declaration,
    LazyType,
    LazyValue,
    Parts,
    Scope,
)
from codekb_extract.subjects.code.tables import INSTANCE, STATIC, TYPE, VALUE


class Typing(NamedTuple):
    """A name's declared type, and its value for where that type tells nothing."""

    type: LazyType
    value: LazyValue


class TypeScriptVariables(TypeScriptExpectations):
    def __init__(self, source: Source, facts: Facts, root: Node) -> None:
        super().__init__(source, facts, root)
        self.bodies: set[int] = set()
        """The ids of blocks whose scope is that of the declaration that they belong to."""
        self.receivers: dict[Binding, Declaration] = {}
        """The type that each `this` is, where it is one of this file."""
        self._yields: dict[Scope, list[LazyValue]] = {}

    def typing(self, node: Node, value: LazyValue, annotation: str = "type") -> Typing:
        """How a declaration types its name. A written type hides the value, even as `any`."""
        written = field(node, annotation)
        if written is None:
            return Typing(
                self.documented(node).get("@type") if annotation == "type" else None, value
            )
        if self.is_computed(written):
            return Typing(None, partial(self.annotated, written))
        return Typing(written, None)

    def typed_value(self, typing: Typing) -> Value:
        typed = self.build.typed(self.type_of(typing.type))
        return self.value_of(typing.value) if typed is None else typed

    def unpack(self, pattern: Node | None, value: LazyValue) -> list[tuple[Node, LazyValue]]:
        """Each name that a pattern binds, with its part of `value`."""
        if pattern is None:
            return []
        kind = pattern.type
        if kind in PLAIN_NAMES:
            return [(pattern, value)]
        if kind in ("assignment_pattern", "object_assignment_pattern"):
            return self.unpack(field(pattern, "left"), value)
        if kind == "rest_pattern":
            return self.unpack(inner(pattern), value)
        names, position = [], 0
        for child in pattern.children if kind in ("object_pattern", "array_pattern") else ():
            position += child.type == ","
            if child.type == "rest_pattern":
                names += self.unpack(child, value)
            elif child.is_named and not child.is_extra and kind == "array_pattern":
                names += self.unpack(child, partial(self._item_of, value, position))
            elif child.is_named and not child.is_extra:
                key = field(child, "key") or field(child, "left") or child
                member = partial(self._member_of, value, self.name_of(key))
                names += self.unpack(field(child, "value") or child, member)
        return names

    def _item_of(self, value: LazyValue, position: int) -> Value:
        return self.item(self.value_of(value), position)

    def _member_of(self, value: LazyValue, name: str) -> Value:
        return self.build.member(self.value_of(value), name, VALUE | INSTANCE | STATIC)

    def bind_pattern(self, pattern: Node | None, value: LazyValue, scope: Scope) -> None:
        for name, part in self.unpack(pattern, value):
            self.bind_name(name, part, None, scope)

    def bind_name(self, node: Node, value: LazyValue, type_: LazyType, scope: Scope) -> Binding:
        """A name holds in all its scope. A `var` that is declared again holds from there on."""
        name = self.text(node)
        self.ignored.add(node.id)
        start = node.start_byte if name in scope.bindings else scope.start
        return self.bind(name, start, value, type_, scope=scope)

    def declare_block(self, node: Node, parts: Parts, variant: str) -> None:
        if node.id not in self.bodies:
            self.open_scope(node)

    def declare_loop(self, node: Node, parts: Parts, variant: str) -> None:
        scope, element = self.open_scope(node), None
        if has_type(field(node, "operator"), "of"):
            is_async = node.children[1].type == "await"
            element = partial(
                self._async_element if is_async else self.element, field(node, "right")
            )
        if field(node, "kind"):
            self.bind_pattern(field(node, "left"), element, scope)

    def _async_element(self, iterable: Node | None) -> Value:
        elements = self.element(iterable, "[Symbol.asyncIterator]"), self.element(iterable)
        return self.awaited(self.build.union(elements))

    def declare_catch(self, node: Node, parts: Parts, variant: str) -> None:
        self.bind_pattern(field(node, "parameter"), None, self.open_scope(node))

    def add_type_parameters(self, node: Node) -> None:
        for parameter in self.children(field(node, "type_parameters")):
            if name := field(parameter, "name"):
                self.ignored.add(name.id)
                self.add_bounded(self.text(name), parameter)

    def add_bounded(self, name: str, parameter: Node) -> None:
        declaration = self.add_type_parameter(name, parameter)
        if bound := field(parameter, "constraint"):
            if operands(inner(bound) or bound)[0] == "union_type":
                declaration.base_lookup = "each"
            self.add_base(declaration, bound, "delegates", bound)

    def declare_generic_type(self, node: Node, parts: Parts, variant: str) -> None:
        self.open_scope(node)
        for parameter in self.children(field(node, "type_parameters")):
            self.declare_opaque_type(node, {"name": parameter.named_children[:1]}, variant)

    def declare_opaque_type(self, node: Node, parts: Parts, variant: str) -> None:
        """A type variable that nothing fills in. It only hides other types of its name."""
        for name in parts["name"]:
            self.bind(self.text(name), self.scope.start).spaces = TYPE

    def enter_function(self, node: Node, receiver: Declaration | None = None) -> None:
        """Fill the scope just opened with what the function at `node` binds."""
        scope = self.functions[node.id] = self.scope
        scope.body_start, self.function_nodes[scope] = scope.start, node
        if node.type != "arrow_function":
            this = self.bind("this", scope.start, partial(self._this, node))
            if receiver:
                self.set_receiver(this, receiver)
        self.add_type_parameters(node)
        if single := field(node, "parameter"):
            self.ignored.add(single.id)
            self.add_parameter(self.text(single), None)
        for parameter in self.children(field(node, "parameters")):
            self._add_parameter(parameter)
        if not self.is_typed:
            self.document_function(scope)
        if body := field(node, "body"):
            self.bodies.add(body.id)
            if body.type != "statement_block":
                scope.returns.append(body)

    def set_receiver(self, this: Binding, owner: Declaration) -> None:
        this.value, self.receivers[this] = partial(self.self_value, owner), owner

    def _this(self, function: Node) -> Value:
        return (
            self.build.parameter(self.expected(function), THIS_POSITION) if self.is_typed else None
        )

    def _add_parameter(self, node: Node) -> None:
        pattern, annotation, default = (
            field(node, "pattern"),
            field(node, "type"),
            field(node, "value"),
        )
        if pattern is None:
            return
        type_, value = self.typing(node, default) if annotation else (None, default)
        if not self.is_typed:
            type_ = type_ or self.cast(node)
        if pattern.type == "this":
            self.bind("this", self.scope.start, value, type_)
            return
        is_rest = pattern.type == "rest_pattern"
        if is_rest:
            pattern, type_ = inner(pattern) or pattern, annotation and node
        is_name = pattern.type == "identifier"
        binding = self.add_parameter(self.text(pattern) if is_name else "", type_, value)
        binding.is_variadic = is_rest
        binding.is_optional = node.type == "optional_parameter" or default is not None
        if annotation and value is None:
            binding.value = lambda: None
        if not is_name:
            self.bind_pattern(pattern, partial(self.bound_value, binding), self.scope)

    def declare_yield(self, node: Node, parts: Parts, variant: str) -> None:
        if (function := self.scope.function()) and (value := inner(node)):
            delegates = node.children[1].type == "*"
            self._yields.setdefault(function, []).append(
                partial(self.element, value) if delegates else value
            )

    def finish(self) -> None:
        """A generator returns what it yields, and an async function a promise."""
        for scope, function in self.function_nodes.items():
            if scope in self._yields:
                scope.returns = [partial(self._holding, "Generator", self._yields[scope])]
            elif scope.returns and child_of_type(function, "async"):
                scope.returns = [partial(self._holding, "Promise", scope.returns)]
            if (
                scope.owner.scope is scope
                and (self.is_typed or self.has_documented_types)
                and not has_type(function.parent, "class_body")
            ):
                self.infer_parameters(scope)
        super().finish()

    def _holding(self, container: str, contents: list[LazyValue]) -> Value:
        return self.build.wrap(container, "0", self.awaited(self.any_of(contents)))
