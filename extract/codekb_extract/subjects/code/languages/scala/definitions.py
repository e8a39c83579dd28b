"""Scala's classes with their companions and parameters, and its methods and variables."""

from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.declarations import first
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.modifiers import describe_head, marks_of
from codekb_extract.subjects.code.scopes import Binding, Declaration, Parts, Scope
from codekb_extract.subjects.code.tables import CALL, STATIC, TYPE, VALUE

CLASSES = ("class_definition", "trait_definition", "enum_definition")


class Definitions:
    def __init__(self, reader: Language) -> None:
        self._reader = reader

    def describe(self, declaration: Declaration, parts: Parts) -> None:
        reader, node, parent = self._reader, declaration.node, declaration.parent
        describe_head(reader, declaration, marks_of(node))
        declaration.doc = reader.doc_comment(node, ("/**",))
        if node.type == "object_definition" and self._has_class(node, declaration.name):
            declaration.placement, declaration.label = "none", f"{declaration.name}$"
            declaration.prefix = declaration.name
        elif declaration.kind == "type":
            declaration.spaces = TYPE
            for aliased in parts.get("aliased", ()):
                reader.add_base(declaration, aliased, "delegates", aliased)
        elif declaration.role == "constructor" and parent:
            declaration.label = declaration.short_name = parent.name
        elif declaration.role == "value":
            declaration.is_virtual = declaration.visibility != "private"
        elif declaration.role == "function" and not self._first_list(node):
            # With no list of parameters, it is used as a value is.
            declaration.role, declaration.is_overloadable = "value", False
        if parent and parent.node.type == "object_definition":
            declaration.spaces |= STATIC

    def _has_class(self, node: Node, name: str) -> bool:
        siblings = node.parent.named_children if node.parent else []
        names = (s.child_by_field_name("name") for s in siblings if s.type in CLASSES)
        return any(other and self._reader.text(other) == name for other in names)

    @staticmethod
    def _first_list(function: Node) -> Node | None:
        """The parameters that a call's first list of arguments goes to."""
        lists = (c for c in function.children if c.type in ("parameters", "class_parameters"))
        found = next(lists, None)
        is_implicit = found and any(c.type in ("implicit", "using") for c in found.children)
        return None if is_implicit else found

    def _parameter(self, node: Node, binding: Binding) -> Binding:
        binding.is_optional = node.child_by_field_name("default_value") is not None
        if isinstance(binding.type, Node) and binding.type.type == "repeated_parameter_type":
            binding.type, binding.is_variadic = self._reader.inner(binding.type), True
        return binding

    def declare_parameter(self, node: Node, parts: Parts, variant: str) -> None:
        reader, scope = self._reader, self._reader.scope
        binding = reader.bind(
            reader.text(parts["name"][0]), scope.start, None, first(parts, "type")
        )
        self._parameter(node, binding)
        if node.type != "parameter" or node.parent == self._first_list(scope.node):
            scope.parameters.append(binding)

    def finish(self) -> None:
        reader = self._reader
        types = [d for d in reader.declarations if d.role == "type" and d.kind and d.scope]
        classes = {(d.parent, d.name): d for d in types if d.node.type in CLASSES}
        for type_ in types:
            if type_.scope and not type_.body:
                type_.scope.body_start = type_.end
            if type_.node.type == "class_definition":
                self._add_primary_constructor(type_)
            elif type_.label and (class_ := classes.get((type_.parent, type_.name))):
                # The name that the two share finds the class, which then has the object's members.
                reader.add_base(class_, partial(reader.exact_type, type_), "delegates", type_.node)

    def _add_primary_constructor(self, class_: Declaration) -> None:
        """It is no symbol, and keeps a call of the class from going to another constructor."""
        reader = self._reader
        constructor = reader.declare("this", "constructor", class_.node, parent=class_)
        constructor.placement, constructor.is_overloadable = "none", True
        constructor.scope = Scope(0, 0, 0, None, constructor, class_.node, is_function=True)
        for node in reader.children(self._first_list(class_.node)):
            if name := node.child_by_field_name("name"):
                binding = Binding(reader.text(name), 0, 0, type=node.child_by_field_name("type"))
                constructor.scope.parameters.append(self._parameter(node, binding))

    def declare_bases(self, node: Node, parts: Parts, variant: str) -> None:
        """Of two bases with one member, the later wins."""
        reader, owner = self._reader, self._reader.scope.owner
        if owner.role == "type":
            owner.base_lookup = "c3"
            for base in reversed([b for b in reader.children(node) if b.type != "arguments"]):
                reader.add_base(owner, base, "inherits", base)

    def declare_passed(self, node: Node, parts: Parts, variant: str) -> None:
        """The arguments for a base can name the parameters of the class."""
        reader, class_ = self._reader, self._reader.scope.owner
        reader.open_scope(node)
        for parameter in reader.children(self._first_list(class_.node)):
            if name := parameter.child_by_field_name("name"):
                type_ = parameter.child_by_field_name("type")
                reader.bind(reader.text(name), node.start_byte, None, type_)

    def declare_anonymous(self, node: Node, parts: Parts, variant: str) -> None:
        reader, holder = self._reader, node.parent or node
        class_ = reader.declare_nameless(node)
        class_.is_searched = True
        reader.open_scope(node, class_)
        base = holder.child_by_field_name("return_type") or reader.inner(holder)
        if base and base != node:
            reader.add_base(class_, base, "inherits", base)

    def declare_self(self, node: Node, parts: Parts, variant: str) -> None:
        """`self: Other =>` gives `this` another name, and the members of another type."""
        reader, owner = self._reader, self._reader.scope.owner
        reader.bind(reader.text(parts["name"][0]), node.end_byte, partial(reader.self_value, owner))
        for type_ in parts.get("type", ()):
            reader.add_base(owner, type_, "delegates", type_)

    def declare_variable(self, node: Node, parts: Parts, variant: str) -> None:
        reader, target = self._reader, parts["target"][0]
        if target.type != "identifier":
            reader.targets.declare_local(node, parts, variant)
            return
        reader.ignored.add(target.id)
        if reader.scope.holds_members:
            kind = "field" if reader.scope.owner.role == "type" else "variable"
            reader.declare_definition(node, parts | {"name": [target]}, kind)
        else:
            value, type_ = first(parts, "value"), first(parts, "type")
            reader.bind(reader.text(target), node.start_byte, value, type_).spaces = VALUE | CALL
