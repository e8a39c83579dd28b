"""What a Java file declares."""

from functools import partial
from typing import ClassVar

from tree_sitter import Node

from codekb_extract.subjects.code.declarations import first
from codekb_extract.subjects.code.descriptions import one_line
from codekb_extract.subjects.code.expressions import FUNCTION, Type
from codekb_extract.subjects.code.languages.java.values import JavaValues
from codekb_extract.subjects.code.scopes import Binding, Declaration, LazyType, Parts
from codekb_extract.subjects.code.tables import CALL, TYPE, VALUE

VISIBILITIES = ("public", "protected", "private")
TEST_ANNOTATIONS = ("Test", "ParameterizedTest", "RepeatedTest", "TestFactory", "TestTemplate")
IMPLICIT_BASES = {"enum_declaration": "Enum", "annotation_type_declaration": "Annotation"}


class Java(JavaValues):
    family = "java"
    grammar = "tree_sitter_java:language"
    queries = ("java.scm",)
    implicit_members = overloads = True
    spaces: ClassVar = {
        **dict.fromkeys(("type", "namespace"), TYPE),
        **dict.fromkeys(("function", "constructor"), CALL),
        **dict.fromkeys(("value", "local"), VALUE),
    }

    def begin(self) -> None:
        root, self._accessors = self.file.node, list[tuple[Declaration, Declaration]]()
        self.collectors, self.static_imports = {}, set()
        self._root = self.open_namespace("", root, self.file.end)
        for package in (c for c in root.named_children if c.type == "package_declaration"):
            self.open_namespace(".".join(self.dotted(package)), root, self.file.end)
            self.file.doc = self.doc_comment(package, ("/**",))

    def declare_import(self, node: Node, parts: Parts, variant: str) -> None:
        names, marks = self.dotted(node), {child.type for child in node.children}
        if not names:
            return
        target = self.build.path("scope", self._root.number, None, names)
        if "static" in marks and len(names) > 1:
            is_all = "asterisk" in marks
            self.static_imports.add((names[-1], "*") if is_all else (names[-2], names[-1]))
        if "asterisk" in marks:
            self.add_star_import(target, shared=False)
        else:
            self.add_alias(names[-1], target, node, shared=False)
        if "asterisk" not in marks or "static" in marks:
            self.add_import(target, node)

    def describe(self, declaration: Declaration, parts: Parts) -> None:
        node, owner = declaration.node, declaration.parent
        holder = (
            node.children[0] if node.children and node.children[0].type == "modifiers" else None
        )
        marks = holder.children if holder else []
        words = [self.text(mark) for mark in marks if not mark.is_named]
        annotations = [mark for mark in marks if mark.type.endswith("annotation")]
        is_public = node.type == "enum_constant" or (owner and owner.kind == "interface")
        default = "public" if is_public else "package"
        declaration.visibility = next((word for word in words if word in VISIBILITIES), default)
        declaration.modifiers = [word for word in words if word not in VISIBILITIES]
        declaration.attributes = [one_line(self.text(annotation)) for annotation in annotations]
        declaration.is_test = any(self.dotted(a)[-1] in TEST_ANNOTATIONS for a in annotations)
        declaration.doc = self.doc_comment(node, ("/**",))
        declaration.is_virtual &= not {"static", "private"} & set(words)
        header_end = declaration.body.start_byte if declaration.body else node.end_byte
        header = self.data[holder.end_byte if holder else node.start_byte : header_end].decode()
        header = header if declaration.role != "value" else header.strip().partition("\n")[0]
        declaration.signature = one_line(" ".join([*words, header])).rstrip(" ;{")
        if node.type == "enum_constant":
            declaration.type = partial(self.exact_type, owner)
        elif declaration.role == "value":
            declaration.kind = "constant" if {"static", "final"} <= set(words) else declaration.kind
            declaration.type = self._declared(parts["type"][0], parts["name"][0])

    def _declared(self, type_: Node, name: Node) -> LazyType:
        """The type of a variable, whose brackets may also stand behind its name."""
        dimensions = name.parent.child_by_field_name("dimensions") if name.parent else None
        return (
            (lambda: self.with_dimensions(self.type_of(type_), dimensions)) if dimensions else type_
        )

    def declare_anonymous(self, node: Node, parts: Parts, variant: str) -> None:
        base = node.parent.child_by_field_name("type") if node.parent else None
        enum = self.scope.owner
        name = f"new {''.join(self.dotted(base)[-1:]) if base else enum.name}"
        anonymous = self.declare(name, "type", node, "class")
        anonymous.placement, anonymous.is_searched = "none", True
        anonymous.signature, anonymous.visibility = name, "private"
        self.open_scope(node, anonymous)
        self.add_base(anonymous, base or partial(self.exact_type, enum), "inherits", base or node)

    def declare_bound(self, node: Node, parts: Parts, variant: str) -> None:
        if parameter := self.scope.type_parameters and self.scope.type_parameters[-1].declaration:
            self.add_base(parameter, node, "delegates", node)

    def declare_parameters(self, node: Node, parts: Parts, variant: str) -> None:
        for child in [node] if node.type == "identifier" else self.children(node):
            if child.type == "identifier":
                self.add_parameter(self.text(child), None)
            elif found := self._name_and_type(child):
                parameter = self.add_parameter(
                    self.text(found[0]), self._declared(found[1], found[0])
                )
                parameter.is_variadic = child.type == "spread_parameter"
                if self.scope.type_parameters and child.type == "formal_parameter":
                    self._add_bound(parameter)

    def _add_bound(self, parameter: Binding) -> None:
        """Overloads are compared by their erasure, so a `T extends B` also takes a `B`."""
        written = parameter.type
        if not isinstance(written, Node):
            return
        own = next((t for t in self.scope.type_parameters if t.name == self.text(written)), None)
        clause = own.declaration.node.children[-1] if own and own.declaration else None
        if clause and clause.type == "type_bound":
            self.bind(parameter.name, parameter.start, None, written)
            parameter.label = self.text(written)
            parameter.type = lambda: self.type_of(written) + self.type_of(self.inner(clause))[:1]

    def _name_and_type(self, parameter: Node) -> tuple[Node, Node] | None:
        type_, *rest = [c for c in self.children(parameter) if c.type != "modifiers"] or [parameter]
        holder = rest[-1] if rest and parameter.type == "spread_parameter" else parameter
        name = holder.child_by_field_name("name")
        return (name, type_) if name else None

    def declare_components(self, node: Node, parts: Parts, variant: str) -> None:
        """Each component of a record is a field, and a method that an explicit one replaces."""
        self.scope.body_start = node.start_byte  # Their types may be nested in the record.
        for component in self.children(node):
            if found := self._name_and_type(component):
                name, type_ = self.text(found[0]), found[1]
                field = self.define("field", name, component, {"name": [found[0]], "type": [type_]})
                accessor = self.declare(name, "function", component)
                accessor.type, accessor.preference = field.type, 1
                self.publish(accessor)
                self._accessors.append((accessor, field))

    def declare_definition(self, node: Node, parts: Parts, variant: str) -> None:
        super().declare_definition(node, parts, variant)
        owner = self.scope.owner
        if node.type == "compact_constructor_declaration" and owner.parent:
            if components := owner.parent.node.child_by_field_name("parameters"):
                self.declare_parameters(components, parts, variant)
        elif variant == "enum" and owner.node == node:
            own = partial(self.exact_type, owner)
            for name, type_ in (
                ("valueOf", own),
                ("values", lambda: self.build.library_type("Array", own())),
            ):
                synthetic = self.declare(name, "function", node)
                synthetic.type, synthetic.preference = type_, 1
                self.publish(synthetic)

    def declare_variable(self, node: Node, parts: Parts, variant: str) -> None:
        name = parts["name"][0]
        value = name.parent.child_by_field_name("value") if name.parent else None
        self.bind(self.text(name), name.end_byte, value, self._declared(parts["type"][0], name))

    def declare_loop(self, node: Node, parts: Parts, variant: str) -> None:
        items = parts["value"][0]
        self.bind(
            self.text(parts["name"][0]),
            items.end_byte,
            lambda: self.build.invoke(self.value_of(items), "iterator", "next"),
            first(parts, "type"),
        )

    def finish(self) -> None:
        abstract: dict[Declaration | None, list[Declaration]] = {}
        for method in self.declarations:
            if method.kind == "method" and not method.body and method.name != "equals":
                abstract.setdefault(method.parent, []).append(method)
        for type_ in (d for d in self.declarations if d.role == "type"):
            implicit = IMPLICIT_BASES.get(type_.node.type, "Object")
            if type_.name != implicit:
                self.add_base(
                    type_, partial(self.build.library_type, implicit), "delegates", type_.node
                )
            methods = abstract.get(type_, [])
            if type_.kind == "interface" and len(methods) == 1 and type_.name != FUNCTION:
                self.add_base(
                    type_, partial(self._function_type, methods[0]), "delegates", type_.node
                )

    def _function_type(self, method: Declaration) -> Type:
        """A lambda can stand for an interface that has this one abstract method."""
        parameters = method.scope.parameters if method.scope else []
        return self.function_type(
            [self.type_of(p.type) for p in parameters], self.type_of(method.type)
        )

    def read_components(self, node: Node, parts: Parts, variant: str) -> None:
        for accessor, field in self._accessors:
            accessor.symbol = field.symbol
