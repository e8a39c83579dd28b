"""Functions and closures: their parameters, their `this` and their results."""

from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.expressions import Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.typescript.annotations import Annotations
from codekb_extract.subjects.code.languages.typescript.blocks import Blocks
from codekb_extract.subjects.code.languages.typescript.descriptions import parts_of
from codekb_extract.subjects.code.languages.typescript.generics import add_type_parameters
from codekb_extract.subjects.code.languages.typescript.jsdoc import JsDoc
from codekb_extract.subjects.code.languages.typescript.names import bind_declaration
from codekb_extract.subjects.code.languages.typescript.patterns import bind_pattern
from codekb_extract.subjects.code.languages.typescript.receivers import Receivers
from codekb_extract.subjects.code.languages.typescript.syntax import (
    FUNCTIONS,
    child_of_type,
    field,
    has_type,
    inner,
)
from codekb_extract.subjects.code.languages.typescript.types import THIS_POSITION
from codekb_extract.subjects.code.languages.typescript.values import awaited
from codekb_extract.subjects.code.scopes import Declaration, LazyValue, Parts, Scope


class Functions:
    def __init__(
        self,
        reader: Language,
        annotations: Annotations,
        jsdoc: JsDoc,
        receivers: Receivers,
        blocks: Blocks,
        is_typed: bool,
    ) -> None:
        self._reader, self._annotations, self._jsdoc = reader, annotations, jsdoc
        self._receivers, self._blocks, self._is_typed = receivers, blocks, is_typed
        self.nodes: dict[Scope, Node] = {}
        """The function of each scope, whose own node may be the variable that holds it."""
        self._yields: dict[Scope, list[LazyValue]] = {}

    def declare_function(self, node: Node, parts: Parts, variant: str) -> None:
        if name := field(node, "name"):
            self.define(self._reader.text(name), node, node)

    def declare_closure(self, node: Node, parts: Parts, variant: str) -> None:
        if node.id in self._reader.functions:
            return  # The variable or the member that holds it has defined it.
        if name := field(node, "name"):
            self.define(self._reader.text(name), node, node, is_bound=False)
        else:
            self._reader.open_scope(node, is_function=True)
            self._enter(node)

    def define(
        self,
        name: str,
        node: Node,
        function: Node,
        kind: str = "function",
        *,
        receiver: Declaration | None = None,
        is_bound: bool = True,
    ) -> Declaration:
        """`node` is the function, or the variable or member that holds it."""
        reader = self._reader
        parts = parts_of(function, is_bound) | {"function": [function]}
        declaration = reader.define(kind, name, node, parts)
        self._enter(function, receiver)
        type_, value = self._annotations.result(function)
        declaration.type, declaration.values = type_ or declaration.type, [value]
        if function.type in FUNCTIONS and (own_name := field(function, "name")):
            bind_declaration(reader, reader.text(own_name), declaration)
        return declaration

    def _enter(self, node: Node, receiver: Declaration | None = None) -> None:
        """Fill the scope just opened with what the function at `node` binds."""
        reader = self._reader
        scope = reader.functions[node.id] = reader.scope
        scope.body_start, self.nodes[scope] = scope.start, node
        if node.type != "arrow_function":
            reader.bind("this", scope.start, partial(self._expected_this, node))
            if receiver:
                self._receivers.set_owner(scope, receiver)
        add_type_parameters(reader, node)
        if single := field(node, "parameter"):
            reader.ignored.add(single.id)
            reader.add_parameter(reader.text(single), None)
        for parameter in reader.children(field(node, "parameters")):
            self._add_parameter(parameter)
        if not self._is_typed:
            self._jsdoc.type_function(scope)
        if body := field(node, "body"):
            self._blocks.share_scope(body)
            if body.type != "statement_block":
                scope.returns.append(body)

    def _expected_this(self, function: Node) -> Value:
        expected = self._reader.expected(function) if self._is_typed else None
        return self._reader.build.parameter(expected, THIS_POSITION)

    def _add_parameter(self, node: Node) -> None:
        reader, pattern = self._reader, field(node, "pattern")
        if pattern is None:
            return
        annotation, default = field(node, "type"), field(node, "value")
        type_, value = self._annotations.typing(node, default) if annotation else (None, default)
        type_ = type_ or self._jsdoc.cast(node)
        if pattern.type == "this":
            reader.bind("this", reader.scope.start, value, type_)
            return
        is_rest = pattern.type == "rest_pattern"
        if is_rest:
            pattern, type_ = inner(pattern) or pattern, annotation and node
        is_name = pattern.type == "identifier"
        binding = reader.add_parameter(reader.text(pattern) if is_name else "", type_, value)
        binding.is_variadic = is_rest
        binding.is_optional = node.type == "optional_parameter" or default is not None
        if annotation and value is None:
            binding.value = lambda: None  # Even as `any`, a written type is not inferred anew.
        if not is_name:
            bind_pattern(reader, pattern, partial(reader.bound_value, binding), reader.scope)

    def declare_yield(self, node: Node, parts: Parts, variant: str) -> None:
        if (function := self._reader.scope.function()) and (value := inner(node)):
            delegates = node.children[1].type == "*"
            self._yields.setdefault(function, []).append(
                partial(self._reader.element_of, value) if delegates else value
            )

    def finish(self) -> None:
        """A generator returns what it yields, and an async function a promise."""
        has_types = self._is_typed or self._jsdoc.has_types
        has_async = b"async" in self._reader.data
        for scope, function in self.nodes.items():
            if scope in self._yields:
                scope.returns = [partial(self._holding, "Generator", self._yields[scope])]
            elif has_async and scope.returns and child_of_type(function, "async"):
                scope.returns = [partial(self._holding, "Promise", scope.returns)]
            # The engine does this for closures. A named function may be typed by its holder.
            is_named = scope.owner.scope is scope
            if is_named and has_types and not has_type(function.parent, "class_body"):
                self._reader.infer_parameters(scope)

    def _holding(self, container: str, contents: list[LazyValue]) -> Value:
        build = self._reader.build
        return build.wrap(container, "0", awaited(build, self._reader.any_of(contents)))
