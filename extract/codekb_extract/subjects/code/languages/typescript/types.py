"""What TypeScript's written types stand for."""

from collections.abc import Sequence
from typing import ClassVar

from tree_sitter import Node, Tree

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.code.expressions import CLASS_MARK, Type, Value, generic, place
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.typescript import parsing
from codekb_extract.subjects.code.languages.typescript.syntax import (
    alternatives,
    field,
    has_type,
    inner,
)
from codekb_extract.subjects.code.scopes import Binding, Declaration, Parts
from codekb_extract.subjects.code.tables import ANY, CALL, INSTANCE, STATIC, TYPE, VALUE

# Built-in types that have, at most, the members of their first argument.
SAME_MEMBERS = {
    *("Exclude", "InstanceType", "NoInfer", "NonNullable", "Omit"),
    *("Partial", "Pick", "Readonly", "Required"),
}
KEYWORDS = {"string": "String", "number": "Number", "boolean": "Boolean", "symbol": "Symbol"}
LITERALS = {
    "string": "String",
    "template_string": "String",
    "number": "Number",
    "true": "Boolean",
    "false": "Boolean",
    "regex": "RegExp",
}
TUPLE_ITEMS = 4
"""How many positions of a tuple the library stub tells apart."""
STATIC_MEMBER = VALUE | CALL | STATIC
CLASS = ANY | STATIC
"""The spaces of a type whose name, as a value, is told from its instances."""
THIS_POSITION = 7
"""Where a function type keeps its `this` parameter, behind the others."""


class TypeScriptTypes(Language):
    is_typed: ClassVar[bool] = True
    """False for JavaScript, where assignments declare members and comments declare types."""
    overloads = True
    spaces: ClassVar = dict.fromkeys(
        ("function", "constructor", "value", "local"), VALUE | CALL | INSTANCE
    )
    identifiers = frozenset({"identifier", "type_identifier", "shorthand_property_identifier"})
    literals = LITERALS
    transparent = frozenset(
        {
            *("parenthesized_expression", "satisfies_expression"),
            *("instantiation_expression", "jsx_expression", "type_annotation", "constraint"),
            *("parenthesized_type", "readonly_type", "optional_type"),
            *("type_predicate_annotation", "asserts_annotation", "asserts"),
            *("opting_type_annotation", "omitting_type_annotation", "adding_type_annotation"),
        }
    )
    spreads = frozenset({"spread_element"})

    def __init__(self, source: Source, facts: Facts, root: Node) -> None:
        super().__init__(source, facts, root)
        self.shapes: dict[int, Declaration] = {}
        """The type that an object, an object type or a class expression is, by its node's id."""
        self.required: set[Declaration] = set()
        """Names for a whole `require`: a module, or the one thing that it exports."""
        self.static_receivers: set[Binding] = set()
        """Each `this` that is a class, not an instance."""
        self.narrowed_members: set[str] = set()
        self.is_script = False
        """Whether it neither imports nor exports, so that its top-level names are global."""
        self.is_commonjs = False
        self.loads_modules = b"require(" in self.data or b"import(" in self.data
        """Where it does not, no call needs a look from `specifier`."""

    @classmethod
    def parse(cls, source: Source) -> Tree:
        return parsing.parse(source, cls.grammar)

    def name_of(self, node: Node) -> str:
        """A member's or a module's name, without the quotes that it may have."""
        text = self.text(node)
        return text[1:-1] if node.type == "string" else text

    def is_global(self, name: str, start: Declaration) -> bool:
        """Whether a name that is not local is declared nowhere from `start` outwards."""
        scope = start.scope
        while scope and not (name in scope.members and scope.owner.is_searched):
            scope = scope.outer
        return scope is None

    def global_path(self, names: Sequence[str], spaces: int) -> int:
        """A global is sought as if in a module of its own, which SQL links to its file, if any."""
        specifier = f"{'script' if self.is_script else 'global'} {names[0]}"
        return self.build.path("module", None, specifier, names, spaces)

    def path(self, names: Sequence[str], node: Node, spaces: int = ANY) -> int | None:
        found = self.find(names[0], node.start_byte, TYPE if len(names) > 1 else spaces)
        if isinstance(found, Declaration):
            if self.is_global(names[0], found):
                return self.global_path(names, spaces)
        elif len(names) == 1 and (module := found[0].declaration) and module in self.required:
            return self.path_to(module, ["default"], spaces)
        return super().path(names, node, spaces)

    def dotted_name(self, node: Node | None) -> list[str]:
        """The parts of `a.b.c`, or none where `node` is anything else."""
        names: list[str] = []
        while node and node.type not in self.identifiers:
            if node.type not in (
                "member_expression",
                "nested_identifier",
                "nested_type_identifier",
            ):
                return []
            names.append(self.text(node.children[-1]))
            node = node.child(0)
        return [self.text(node), *reversed(names)] if node else []

    def specifier(self, call: Node | None, function: bytes) -> str | None:
        """The module that `require("m")` or `import("m")` names, where `call` is one."""
        if call is None or not self.data.startswith(function + b"(", call.start_byte):
            return None
        if call.type != "call_expression" or call.children[0].child_count > 1:
            return None
        argument = inner(call.children[-1])
        return self.name_of(argument) if argument and argument.type == "string" else None

    def applied_type(self, head: Node, arguments: Node | None = None) -> Type:
        """The type that `head<arguments>` means."""
        types = [self.type_of(argument) for argument in self.children(arguments)]
        return self.type_named(self.dotted_name(head), head, types)

    def type_named(self, names: list[str], node: Node, arguments: list[Type]) -> Type:
        if not names:
            return ()
        if arguments and names[0] in SAME_MEMBERS and self.is_global(names[0], self.file):
            return arguments[0]
        return self.named_type(names, node, arguments)

    def type_of_type_identifier(self, node: Node) -> Type:
        return self.applied_type(node)

    type_of_nested_type_identifier = type_of_identifier = type_of_type_identifier

    def type_of_member_expression(self, node: Node) -> Type:
        if module := self.specifier(node.children[0], b"import"):
            return (
                (
                    "",
                    self.build.path("module", None, module, [self.text(node.children[-1])], TYPE),
                    None,
                ),
            )
        return self.applied_type(node)

    def type_of_generic_type(self, node: Node) -> Type:
        return self.applied_type(node.children[0], field(node, "type_arguments"))

    def type_of_predefined_type(self, node: Node) -> Type:
        name = KEYWORDS.get(self.text(node))
        return self.build.library_type(name) if name else ()

    def type_of_literal_type(self, node: Node) -> Type:
        name = LITERALS.get(node.children[0].type)
        return self.build.library_type(name) if name else ()

    def type_of_type_query(self, node: Node) -> Type:
        named = self.type_of(inner(node))
        return named + tuple((CLASS_MARK, path, None) for at, path, _ in named if not at)

    def type_of_this_type(self, node: Node) -> Type:
        return self.self_type(self.enclosing_type(node))

    def type_of_union_type(self, node: Node) -> Type:
        return tuple(dict.fromkeys(p for part in alternatives(node) for p in self.type_of(part)))

    type_of_intersection_type = type_of_union_type

    def type_of_conditional_type(self, node: Node) -> Type:
        """Its condition is not evaluated, so it is only known where one branch is possible."""
        branches = [field(node, "consequence"), field(node, "alternative")]
        possible = [branch for branch in branches if branch and self.text(branch) != "never"]
        types = [*map(self.type_of, possible)]
        heads = {frozenset(part for part in type_ if not part[0]) for type_ in types}
        return sum(types, ()) if len(heads) == 1 else ()

    def type_of_array_type(self, node: Node) -> Type:
        return self.build.library_type("Array", self.type_of(inner(node)))

    def type_of_tuple_type(self, node: Node) -> Type:
        items = self.children(node)[:TUPLE_ITEMS]
        return self.build.library_type("Tuple", *(self.type_of(item) for item in items))

    def type_of_required_parameter(self, node: Node) -> Type:
        """For a rest parameter, the type of one argument."""
        written = field(node, "type")
        is_rest = has_type(field(node, "pattern") or field(node, "name"), "rest_pattern")
        return self.item_type(written) if is_rest else self.type_of(written)

    type_of_optional_parameter = type_of_required_parameter

    def type_of_rest_type(self, node: Node) -> Type:
        return self.item_type(inner(node))

    def item_type(self, array: Node | None) -> Type:
        return tuple(
            (at[1:], path, slot) for at, path, slot in self.type_of(array) if at[:1] == "0"
        )

    def type_of_function_type(self, node: Node) -> Type:
        parameters = self.children(field(node, "parameters"))
        this: Type = ()
        if parameters and has_type(field(parameters[0], "pattern"), "this"):
            this = self.type_of(parameters.pop(0))
        result = self.type_of(field(node, "return_type") or field(node, "type"))
        function = self.build.function_type(map(self.type_of, parameters[:THIS_POSITION]), result)
        return function + tuple((place(THIS_POSITION) + at, path, slot) for at, path, slot in this)

    type_of_call_signature = type_of_construct_signature = type_of_function_type

    def type_of_constructor_type(self, node: Node) -> Type:
        """A class and its instances are one value, so a class fills the T of `new () => T`."""
        created = self.type_of(field(node, "type"))
        return self.type_of_function_type(node) + tuple(p for p in created if p[2] and not p[0])

    def type_of_type_predicate(self, node: Node) -> Type:
        return self.build.library_type("TypeGuard", self.type_of(field(node, "type")))

    def type_of_object_type(self, node: Node) -> Type:
        shape = self.shapes.get(node.id)
        if shape is None or shape.scope is None:
            return ()
        # Its type parameters repeat those around it, so that its members are filled in with them.
        around = shape.scope.outer.node if shape.scope.outer else node
        names = [binding.name for binding in shape.scope.type_parameters]
        arguments = [self.named_type([name], self._before(node, around)) for name in names]
        return generic((("", self.path_to(shape), None),), arguments)

    @staticmethod
    def _before(node: Node, around: Node) -> Node:
        """A node that starts just before `node`, and so lies outside its scope."""
        return around.descendant_for_byte_range(node.start_byte - 1, node.start_byte) or around

    def annotated(self, node: Node | None) -> Value:
        """A value of a written type, even of one that only the types of other values can tell."""
        while node and node.type in ("type_annotation", "parenthesized_type"):
            node = inner(node)
        if node is None:
            return None
        if node.type == "type_query":
            return self.value_of(inner(node))
        if node.type == "lookup_type":
            container, index = self.children(node)[0], self.children(node)[-1]
            key = index.children[0] if index.type == "literal_type" else None
            return self.build.member(self.annotated(container), self.name_of(key) if key else "[]")
        if node.type == "generic_type" and self.text(node.children[0]) == "ReturnType":
            return self.build.result(self.annotated(inner(node.children[-1])))
        return self.build.typed(self.type_of(node))

    def is_computed(self, annotation: Node | None) -> bool:
        """Whether a written type needs `annotated`."""
        node = inner(annotation) if annotation else None
        if node and node.type == "generic_type":
            return self.data.startswith(b"ReturnType<", node.start_byte)
        return has_type(node, "type_query", "lookup_type")

    def read_type_name(self, node: Node, parts: Parts, variant: str) -> None:
        if node.id not in self.ignored and (names := self.dotted_name(node)):
            self.named_type(names, node)
