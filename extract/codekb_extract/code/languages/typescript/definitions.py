"""TypeScript's classes, interfaces, namespaces, functions and members."""

import re
from collections import defaultdict
from functools import partial

from tree_sitter import Node

from codekb_extract.code.expressions import Type
from codekb_extract.code.languages.typescript.descriptions import TypeScriptDescriptions
from codekb_extract.code.languages.typescript.syntax import (
    child_of_type,
    field,
    has_type,
    inner,
    outwards,
)
from codekb_extract.code.scopes import Declaration, Parts
from codekb_extract.code.tables import CALL, TYPE
from codekb_extract.facts import Facts
from codekb_extract.source import Source
from codekb_extract.symbols import FILE_NAME

PARAMETER_PROPERTY = {"accessibility_modifier", "readonly", "override_modifier"}
SIGNATURES = ("function_signature", "method_signature")
WORD = re.compile(r"[\w$]+")


class TypeScriptDefinitions(TypeScriptDescriptions):
    def __init__(self, source: Source, facts: Facts, root: Node) -> None:
        super().__init__(source, facts, root)
        self.named: dict[tuple[Declaration, str], list[Declaration]] = defaultdict(list)
        """The declarations of the file, of a namespace or of a type, by owner and name."""

    def publish(self, declaration: Declaration) -> None:
        if self.scope.holds_members:
            self.named[self.scope.owner, declaration.name].append(declaration)
        super().publish(declaration)

    def declare_definition(self, node: Node, parts: Parts, variant: str) -> None:
        super().declare_definition(node, parts, variant)
        self.add_type_parameters(node)
        for member in self.children(parts["body"][0]) if variant == "enum" else ():
            self.define("constant", self.name_of(field(member, "name") or member), member, {})

    def declare_class(self, node: Node, parts: Parts, variant: str) -> None:
        if node.id in self.shapes:
            return
        name = field(node, "name")
        is_expression = node.type == "class"
        if name or has_type(node.parent, "export_statement"):
            declaration = self.define_class(self.text(name) if name else FILE_NAME, node, node)
            if is_expression and name:
                declaration.placement = "none"
        else:
            self.open_shape(node)
            self._enter_class(node)

    def define_class(self, name: str, node: Node, class_: Node) -> Declaration:
        """`node` is the class, or the variable that holds it."""
        body = field(class_, "body")
        declaration = self.define("class", name, node, {"body": [body] if body else []})
        self.shapes[class_.id] = declaration
        self._enter_class(class_)
        return declaration

    def _enter_class(self, node: Node) -> None:
        declaration = self.scope.owner
        self.scope.body_start = self.scope.start
        self.add_type_parameters(node)
        self.set_receiver(self.bind("this", self.scope.start), declaration)
        if name := field(node, "name"):
            self.ignored.add(name.id)
            if node.type == "class":
                self.bind_declaration(self.text(name), declaration)
        heritage = child_of_type(node, "class_heritage")
        clause = heritage and child_of_type(heritage, "extends_clause")
        if clause and (base := field(clause, "value")):
            self.ignored.add(base.id)
            type_ = partial(self.applied_type, base, field(clause, "type_arguments"))
            self.add_base(declaration, type_, "extends", base)

    def bind_declaration(self, name: str, declaration: Declaration) -> None:
        binding = self.bind(name, self.scope.start)
        binding.declaration, binding.spaces = declaration, declaration.spaces

    def open_shape(self, node: Node) -> Declaration:
        """Open a type that has no name."""
        shape = self.shapes[node.id] = self.declare("", "type", node)
        shape.placement = "none"
        self.open_scope(node, shape)
        return shape

    def declare_type_alias(self, node: Node, parts: Parts, variant: str) -> None:
        alias = self.define("type", self.text(parts["name"][0]), node, {})
        self.add_type_parameters(node)
        value = field(node, "value")
        if value and value.type == "object_type":
            self.shapes[value.id] = alias
        elif value:
            self.add_base(alias, value, "delegates", value)

    def declare_object_type(self, node: Node, parts: Parts, variant: str) -> None:
        if node.id in self.shapes:
            return
        words, scope = set(WORD.findall(self.text(node))), self.scope
        self.open_shape(node)
        for outer in outwards(scope):
            for binding in outer.type_parameters:
                if binding.name in words and binding.name not in self.scope.bindings:
                    copy = self.add_type_parameter(binding.name, binding.declaration.node)  # type: ignore[union-attr]
                    if bound := field(copy.node, "constraint"):
                        self.add_base(copy, bound, "delegates", bound)

    def declare_namespace(self, node: Node, parts: Parts, variant: str) -> None:
        name, body = field(node, "name"), field(node, "body")
        if name is None or body is None:
            return
        self.bodies.add(body.id)
        self.ignored.add(name.id)
        for position, part in enumerate(self.dotted_name(name) or [self.text(name)]):
            namespace = self.define("module", part.strip("\"'"), node, {"body": [body]})
            if name.type == "string":
                namespace.placement = "none"
            elif position:
                namespace.start = name.start_byte + self.text(name).index(f".{part}")
                self.set_exported(namespace, True)

    def declare_function(self, node: Node, parts: Parts, variant: str) -> None:
        if name := field(node, "name"):
            self.define_function(self.text(name), node, node)

    def declare_method(self, node: Node, parts: Parts, variant: str) -> None:
        name_node, owner = field(node, "name"), self.scope.owner
        if name_node is None:
            return
        name, keyword = self.name_of(name_node), name_node.prev_sibling
        is_constructor = name == "constructor" and owner.node.type != "object"
        if is_constructor:
            self._add_parameter_properties(node)
        kind = "property" if has_type(keyword, "get", "set") else "function"
        self.define_function(name, node, node, "constructor" if is_constructor else kind, owner)

    def _add_parameter_properties(self, constructor: Node) -> None:
        for parameter in self.children(field(constructor, "parameters")):
            name = field(parameter, "pattern")
            if name and any(child.type in PARAMETER_PROPERTY for child in parameter.children):
                self.add_value(self.text(name), parameter)

    def add_value(self, name: str, node: Node) -> Declaration:
        """A member that is no symbol, with the type and the value that `node` gives it."""
        member = self.declare(name, "value", node)
        member.type, value = self.typing(field(node, "type"), field(node, "value"))
        member.values.append(value)
        self.publish(member)
        return member

    def define_function(
        self,
        name: str,
        node: Node,
        function: Node,
        kind: str = "function",
        receiver: Declaration | None = None,
    ) -> Declaration:
        """`node` is the function, or the variable or member that holds it."""
        result = field(function, "return_type")
        type_, value = self.typing(result, None)
        found = {"body": field(function, "body"), "shown_type": result, "function": function}
        declaration = self.define(kind, name, node, {k: [v] for k, v in found.items() if v})
        declaration.type, declaration.values = type_, [value]
        self.enter_function(function, receiver)
        if function != node and (own_name := field(function, "name")):
            self.bind_declaration(self.text(own_name), declaration)
        return declaration

    def declare_closure(self, node: Node, parts: Parts, variant: str) -> None:
        if node.id in self.functions:
            return
        if name := field(node, "name"):
            # The name of a function expression is known only within it.
            self.open_scope(node)
            self.define_function(self.text(name), node, node)
        else:
            self.open_scope(node, is_function=True)
            self.enter_function(node)

    def declare_field(self, node: Node, parts: Parts, variant: str) -> None:
        name_node, owner = field(node, "name"), self.scope.owner
        if name_node is None:
            return
        name, annotation = self.name_of(name_node), field(node, "type")
        if function := self.function_in(field(node, "value")):
            self.define_function(name, node, function, receiver=owner)
        elif owner.kind is None:
            self.add_value(name, node)
        else:
            member = self.define(
                "field", name, node, {"shown_type": [annotation] if annotation else []}
            )
            member.type, value = self.typing(annotation, field(node, "value"))
            member.values.append(value)
            member.is_virtual = has_type(annotation and inner(annotation), "function_type")

    def declare_call_signature(self, node: Node, parts: Parts, variant: str) -> None:
        self.add_base(self.scope.owner, node, "delegates", node)
        self.declare_generic_type(node, parts, variant)

    def declare_index_signature(self, node: Node, parts: Parts, variant: str) -> None:
        self.add_value("[]", node)
        self.open_scope(node)

    def finish(self) -> None:
        self._join_overloads()
        for declarations in self.named.values():
            if len(declarations) > 1:
                self._merge(declarations)
        for function in self.functions.values():
            if function.owner.scope is function and self.is_typed:
                self.infer_parameters(function)
        super().finish()

    def _join_overloads(self) -> None:
        """Signatures that an implementation follows are the head of that one symbol."""
        signatures: dict[tuple[Declaration | None, str], list[Declaration]] = {}
        for declaration in self.declarations:
            key = declaration.parent, declaration.name
            if declaration.node.type in SIGNATURES and declaration.role != "value":
                signatures.setdefault(key, []).append(declaration)
            elif declaration.body and declaration.role != "type" and declaration.role != "module":
                if key in signatures:
                    self._absorb(declaration, signatures.pop(key))

    def _absorb(self, implementation: Declaration, signatures: list[Declaration]) -> None:
        implementation.start = signatures[0].start
        docs = (declaration.doc for declaration in (implementation, *signatures))
        implementation.doc = next(filter(None, docs), None)
        results = [implementation.type, *(signature.type for signature in signatures)]
        if implementation.type and implementation.return_type is None:
            implementation.return_type = self.text(implementation.type).lstrip(": ")  # type: ignore[arg-type]
        implementation.type = partial(self._first_result, results)
        for signature in signatures:
            signature.kind, signature.placement, signature.is_virtual = None, "none", False

    def _first_result(self, results: list) -> Type:  # type: ignore[type-arg]
        declared = tuple(
            dict.fromkeys(part for result in results[1:] for part in self.type_of(result))
        )
        return declared or self.type_of(results[0])

    def _merge(self, declarations: list[Declaration]) -> None:
        """Make declarations of one name act as one: overloads, or the parts of a type."""
        live = [d for d in declarations if d.placement != "none"]
        signatures = [d for d in live if d.role in ("function", "constructor") and not d.body]
        for position, signature in enumerate(signatures if len(signatures) > 1 else ()):
            signature.is_overloadable, signature.preference = True, position
        types = [d for d in live if d.role in ("type", "module")]
        types.sort(key=lambda d: (d.kind != "class", d.role == "module"))
        for position, part in enumerate(types[1:], 1):
            if types[0].spaces == TYPE and part.role == "module":
                continue
            part.preference = position
            self.add_base(types[0], partial(self.self_type, part), "delegates", part.node)
        for function in live if any(d.role == "module" for d in types) else ():
            if function.role == "function":
                function.spaces, function.preference = CALL, -1
