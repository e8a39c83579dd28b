"""Swift's functions, properties, extensions and variables, whose parts have no node around them."""

from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.declarations import first
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.scopes import Binding, Declaration, Parts

BODIES = ("function_body", "computed_property")
SHORTHAND_PARAMETERS = ("$0", "$1")
LIBRARY_TYPES = {"array_type": "Array", "dictionary_type": "Dictionary"}


def parts_after(node: Node) -> Parts:
    """The type, the value and the accessors that follow a variable's name."""
    parts, after = Parts(), node.next_sibling
    if after and after.type == "type_annotation":
        parts["type"], after = [after], after.next_sibling
    if after and after.type == "=" and (value := after.next_named_sibling):
        parts["value"] = [value]
    elif after and after.type == "computed_property":
        parts["body"] = [after]
    return parts


def position_label(position: int) -> str:
    """The label by which an argument that has none finds its parameter."""
    return f"_{position}"


class Definitions:
    def __init__(self, reader: Language) -> None:
        self._reader = reader
        self._open_conditions = 0
        self._twins: list[tuple[Declaration, Declaration]] = []

    def declare_directive(self, node: Node, parts: Parts, variant: str) -> None:
        text = self._reader.text(node)
        self._open_conditions += text.startswith("#if") - text.startswith("#endif")

    def describe(self, declaration: Declaration, parts: Parts) -> None:
        reader, parent = self._reader, declaration.parent
        declaration.is_conditional = self._open_conditions > 0
        if declaration.role == "block":
            self._describe_extension(declaration, parts["name"][0])
        elif declaration.role == "constructor":
            # An extension can add one, so it is found as any other member is.
            declaration.role, declaration.placement = "function", "shared"
            declaration.type = partial(reader.self_type, parent)
        elif declaration.node.type == "enum_entry":
            declaration.type = partial(reader.exact_type, parent)
        elif aliased := first(parts, "aliased"):
            reader.add_base(declaration, aliased, "delegates", aliased)
        elif declaration.kind == "struct":
            # It may have an initializer that is not written, so a written one has to fit.
            unwritten = partial(reader.build.library_type, "Memberwise")
            reader.add_base(declaration, unwritten, "delegates", declaration.node)
        if parent and parent.kind == "interface":
            declaration.preference = -1  # A requirement comes before its default implementation.

    def _describe_extension(self, extension: Declaration, extended: Node) -> None:
        reader = self._reader
        written = [c for c in extended.children if c.type == "type_identifier"]
        names = [*map(reader.text, written)] or [LIBRARY_TYPES.get(extended.type, "")]
        extension.name, extension.is_searched = ".".join(names), True
        extension.label, extension.prefix = f"extension {extension.name}", extension.name
        extension.attached_to = partial(reader.path, names, extended)
        reader.star_imports.append((extension, extension.attached_to, False, None))

    def share_nested_types(self) -> None:
        """Let `Outer.Inner` name a type that an extension in the file of `Outer` declares."""
        reader = self._reader
        types = [d for d in reader.declarations if d.role == "type" and d.parent]
        outermost = {d.name: d for d in types if d.parent and d.parent.role == "namespace"}
        for inner in types:
            block = inner.parent
            if block and block.role == "block" and block.name in outermost:
                alias = reader.declare(inner.name, "alias", inner.node, None, outermost[block.name])
                alias.target = partial(reader.path_to, inner)

    def add_full_names(self) -> None:
        """A method overrides only one with the same labels, so it does that under its full name."""
        reader = self._reader
        for method in [d for d in reader.declarations if d.is_virtual and d.is_overloadable]:
            labels = "".join(f"{p.name}:" for p in method.scope.parameters) if method.scope else ""
            name = f"{method.name}({labels})"
            twin = reader.declare(name, "function", method.node, parent=method.parent)
            twin.scope, twin.is_overloadable = method.scope, True
            twin.is_virtual, method.is_virtual = True, False
            self._twins.append((twin, method))

    def read_twins(self, node: Node, parts: Parts, variant: str) -> None:
        """Symbols get their numbers between the passes."""
        for twin, method in self._twins:
            twin.symbol = method.symbol

    def declare_function(self, node: Node, parts: Parts, variant: str) -> None:
        name = first(parts, "name") or parts["keyword"][0].next_sibling
        found = {"name": [name]} if name else {}
        for child in node.children:
            if child.type == "->" and (result := child.next_named_sibling):
                found["type"] = [result]
            elif child.type in BODIES:
                found["body"] = [child]
        if name:
            self._reader.ignored.add(name.id)
            self._reader.declare_definition(node, found, variant or "function")

    def declare_labelled(self, node: Node, parts: Parts, variant: str) -> None:
        """A call knows a parameter by its label, and the body knows it by its name."""
        reader, function, children = self._reader, self._reader.scope, self._reader.children(node)
        names = [reader.text(child) for child in children if child.type == "simple_identifier"]
        if not (names and function.is_function):
            return
        type_, label = children[-1], names[0]
        unlabelled = sum((p.label or "").startswith("_:") for p in function.parameters)
        parameter = Binding(position_label(unlabelled) if label == "_" else label, 0, 0, type=type_)
        parameter.label = f"{label}: {' '.join(reader.text(type_).split())}"
        parameter.is_optional = bool(node.next_sibling and node.next_sibling.type == "=")
        parameter.is_variadic = node.children[-1].type == "..."
        function.parameters.append(parameter)
        reader.bind(names[-1], function.start, None, type_).is_variadic = parameter.is_variadic

    def declare_property(self, node: Node, parts: Parts, variant: str) -> None:
        reader, name = self._reader, parts["name"][0]
        found = parts | parts_after(name.parent or name)
        if "body" in found or node.type == "protocol_property_declaration":
            kind = "property"
        else:
            kind = "variable" if reader.scope.owner.role == "namespace" else "field"
        reader.declare_definition(node, found, kind)

    def declare_bound(self, node: Node, parts: Parts, variant: str) -> None:
        """A bare `if let name` keeps the meaning that the name has."""
        if found := parts_after(node):
            value, type_ = first(found, "value"), first(found, "type")
            name = self._reader.text(parts["name"][0])
            self._reader.bind(name, (value or node).end_byte, value, type_)

    def declare_caught(self, node: Node, parts: Parts, variant: str) -> None:
        self._reader.bind("error", node.start_byte)

    def declare_closure(self, node: Node, parts: Parts, variant: str) -> None:
        self._reader.declare_closure(node, parts, variant)
        if not node.child_by_field_name("type"):
            for name in SHORTHAND_PARAMETERS:
                self._reader.add_parameter(name, None)
