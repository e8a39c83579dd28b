"""Python's classes, functions, variables and imports."""

import inspect
import re
from collections import Counter
from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.descriptions import one_line
from codekb_extract.subjects.code.languages.python.imports import PythonImports
from codekb_extract.subjects.code.languages.python.values import CLASS_NAME
from codekb_extract.subjects.code.scopes import Binding, Declaration, Parts, reaching
from codekb_extract.subjects.code.tables import ANY, DELETE, WRITE

WORD = re.compile(r"\w+")
# Only these conventions tell an assignment of a type from one of any other value.
GENERIC = re.compile(rf"(\w+\.)*({CLASS_NAME.pattern}|dict|list|set|tuple|type)")
TYPE_UNION = re.compile(rf"(?s)(\w+\.)*{CLASS_NAME.pattern}\s*[|[].*")
DECORATOR_MODIFIERS = {
    "staticmethod": "static",
    "classmethod": "class",
    "abstractmethod": "abstract",
}
SECONDARY_DECORATORS = {"overload": ANY, "setter": WRITE, "deleter": DELETE}
"""These add to a definition of the same name. Each has the spaces in which it is found."""


def visibility(name: str) -> str:
    return "private" if name.startswith("_") and not name.endswith("__") else "public"


class Python(PythonImports):
    family = "python"
    grammar = "tree_sitter_python:language"
    queries = ("python.scm",)

    def begin(self) -> None:
        self.file.doc = self.docstring(self.file.node)
        self._type_variables: dict[str, Node | None] = {}
        """The bound of each `TypeVar` so far."""
        self._tuple_sizes: Counter[Declaration] = Counter()

    def docstring(self, body: Node) -> str | None:
        statement = self.inner(body)
        string = statement and statement.type == "expression_statement" and statement.child(0)
        if not string or string.type != "string":
            return None
        text = self.data[string.children[0].end_byte : string.children[-1].start_byte]
        return inspect.cleandoc(text.decode(errors="replace")).rstrip() or None

    def describe(self, declaration: Declaration, parts: Parts) -> None:
        node, name = declaration.node, declaration.name
        declaration.visibility = visibility(name)
        # Namesakes that nothing tells apart stand in different branches, and each may be meant.
        declaration.is_conditional = True
        if declaration.kind == "class":
            declaration.base_lookup = "c3"
        if declaration.body is None:
            return
        declaration.doc = self.docstring(declaration.body)
        colon = self._header_end(node, declaration.body)
        header = self.data[node.start_byte : colon].decode(errors="replace")
        declaration.signature = one_line(header)
        declaration.modifiers = ["async"] if header.startswith("async") else []
        if name == "__get__" and declaration.kind == "method" and declaration.parent:
            descriptor = partial(self.build.library_type, "Descriptor")
            self.add_base(declaration.parent, descriptor, "delegates", node)
        if name == "__init__" and declaration.kind == "method":
            declaration.kind = declaration.role = "constructor"
        elif name.startswith("__") and not name.endswith("__"):
            declaration.is_virtual = False
        if (outer := node.parent) and outer.type == "decorated_definition":
            declaration.start = outer.start_byte
            self._decorate(declaration, [c for c in outer.children if c.type == "decorator"])

    @staticmethod
    def _header_end(node: Node, body: Node) -> int:
        for child in node.children:
            if child.type == ":":
                return child.start_byte
        return body.start_byte

    def _decorate(self, declaration: Declaration, decorators: list[Node]) -> None:
        texts = [one_line(self.text(self.inner(node) or node)) for node in decorators]
        names = [text.partition("(")[0].rpartition(".")[2] for text in texts]
        declaration.attributes = texts
        declaration.modifiers = [
            *declaration.modifiers,
            *(DECORATOR_MODIFIERS[name] for name in names if name in DECORATOR_MODIFIERS),
        ]
        is_property = any(n.endswith("property") or n in ("setter", "deleter") for n in names)
        if declaration.kind == "method" and is_property:
            declaration.kind, declaration.role = "property", "value"
        if secondary := next((name for name in names if name in SECONDARY_DECORATORS), None):
            declaration.label = f"{declaration.name}({secondary})"
            declaration.preference, declaration.is_virtual = 2, False
            declaration.spaces = SECONDARY_DECORATORS[secondary]

    def declare_definition(self, node: Node, parts: Parts, variant: str) -> None:
        super().declare_definition(node, parts, variant)
        if self._type_variables and self.scope.node == node:
            self._adopt_type_variables(node, parts["body"][0])

    def _adopt_type_variables(self, node: Node, body: Node) -> None:
        """A `TypeVar` in a header is a parameter of it, unless it is one of the class around."""
        header = self.data[node.start_byte : body.start_byte].decode(errors="replace")
        # `Generic[...]`, where it is written, gives their order.
        words = WORD.findall(header.partition("Generic[")[2]) + WORD.findall(header)
        outer = self.scope.outer
        taken = {binding.name for binding in outer.type_parameters} if outer else set()
        for name in dict.fromkeys(words):
            if name in self._type_variables and name not in taken:
                parameter = self.add_type_parameter(name, node)
                if bound := self._type_variables[name]:
                    self._stand_for(parameter, bound)

    def declare_generic(self, node: Node, parts: Parts, variant: str) -> None:
        if name := WORD.search(self.text(node)):
            parameter = self.add_type_parameter(name[0], node)
            if (inner := self.inner(node)) and inner.type == "constrained_type":
                self._stand_for(parameter, inner.children[-1])

    def declare_type_alias(self, node: Node, parts: Parts, variant: str) -> None:
        if name := WORD.match(self.text(parts["name"][0])):
            self._define_alias(name[0], node, parts["value"][0])

    def _define_alias(self, name: str, node: Node, target: Node) -> None:
        self._stand_for(self.define("type", name, node, {}), target)

    def _stand_for(self, declaration: Declaration, type_: Node) -> None:
        """Give an alias or a type variable the members of a type, or of each type of a union."""
        declaration.base_lookup = "each"
        self.add_base(declaration, type_, "delegates", type_)

    def declare_parameters(self, node: Node, parts: Parts, variant: str) -> None:
        owner, parameters = self.scope.owner, self.children(node)
        in_class = owner.scope is self.scope and owner.kind in ("method", "constructor", "property")
        takes_self = in_class and "static" not in owner.modifiers
        for parameter in parameters:
            type_, target = None, parameter
            if parameter.child_count:
                type_, default = map(parameter.child_by_field_name, ("type", "value"))
                target = parameter.children[0] if type_ or default else parameter
            text = self.text(target)
            name = text.lstrip("*")
            if takes_self and name == text:
                self.receivers[self.scope] = name
                self.bind(name, self.scope.start, partial(self.self_value, owner.parent))
            elif text.startswith("**"):
                self.bind(name, self.scope.start, partial(self._keywords, type_))
            elif name.isidentifier():
                self.add_parameter(name, type_).is_variadic = name != text
            takes_self = False

    def _keywords(self, type_: Node | None) -> int | None:
        return self.build.typed(self.build.library_type("dict", (), self.type_of(type_)))

    def declare_yield(self, node: Node, parts: Parts, variant: str) -> None:
        if (function := self.scope.function()) is None:
            return
        value = self.inner(node)
        item = partial(
            self.element
            if node.children[1:2] and node.children[1].type == "from"
            else self.value_of,
            value,
        )
        function.returns.append(lambda: self.build.wrap("Iterator", "0", item()))

    def assign_variable(
        self, name: str, node: Node, value: Node | None, type_: Node | None
    ) -> None:
        owner = self.scope.owner
        earlier = self.variables.get((owner, name))
        if value and not earlier and self._is_type_alias(name, value, type_):
            self._define_alias(name, node, value)
        elif earlier and earlier.kind:
            earlier.values.append(value)
            self.publish(earlier)
        elif value and value.type == "lambda":
            function = self.define("function", name, node, {})
            function.values.append(value.child_by_field_name("body"))
        else:
            is_constant = name.isupper() or bool(type_ and "Final" in self.text(type_))
            kind = "field" if owner.role == "type" else "constant" if is_constant else "variable"
            variable = self.variables[owner, name] = self.define(kind, name, node, {})
            variable.type, variable.values, variable.preference = type_, [value], 1
            self._note_type_variable(name, value)
            if type_ and owner.role == "type":
                self._note_tuple_item(owner, node, type_)
            if value and owner is self.file and not type_:
                self._note_second_name(variable, value)

    def _note_tuple_item(self, owner: Declaration, node: Node, type_: Node) -> None:
        """A field of a `NamedTuple` is also its item at a position."""
        bases = owner.node.child_by_field_name("superclasses")
        if bases and "NamedTuple" in WORD.findall(self.text(bases)):
            self._tuple_sizes[owner] += 1
            self.variable(owner, f"_item{self._tuple_sizes[owner] - 1}", node).type = type_

    def _is_type_alias(self, name: str, value: Node, type_: Node | None) -> bool:
        if type_:
            return self.text(type_).endswith("TypeAlias")
        if self.scope.owner is not self.file or not CLASS_NAME.fullmatch(name):
            return False
        if value.type == "binary_operator":
            return value.children[1].type == "|" and bool(TYPE_UNION.fullmatch(self.text(value)))
        return value.type == "subscript" and bool(GENERIC.fullmatch(self.text(value.children[0])))

    def _note_second_name(self, variable: Declaration, value: Node) -> None:
        """`Old = New` lets `Old` be a base or an annotation too."""
        if value.type not in ("identifier", "attribute"):
            return
        names = self.text(value).split(".")
        is_class = all(map(str.isidentifier, names)) and CLASS_NAME.fullmatch(names[-1])
        if is_class and (CLASS_NAME.fullmatch(variable.name) or self._annotates(variable.name)):
            variable.role, variable.target = "alias", partial(self.path, names, value)

    def _annotates(self, name: str) -> bool:
        return bool(re.search(rf"(?:\w:|->) *{re.escape(name)}\b", self.source.text))

    def _note_type_variable(self, name: str, value: Node | None) -> None:
        if value and value.type == "call" and self.text(value.children[0]).endswith("TypeVar"):
            arguments = dict(map(self.argument, self.children(value.children[-1])))
            bound = arguments.get("bound")
            self._type_variables[name] = bound if isinstance(bound, Node) else None

    def finish(self) -> None:
        """Of several definitions of a name, each is meant that no later one surely replaces."""
        for scope in self.scopes:
            if not scope.holds_members:
                continue
            for bindings in scope.bindings.values():
                if len(bindings) > 1:
                    for spaces in (ANY, WRITE, DELETE):
                        self._prefer([b for b in bindings if b.spaces & spaces], scope.end - 1)
        super().finish()

    @staticmethod
    def _prefer(bindings: list[Binding], end: int) -> None:
        last = [b.declaration for b in reaching(bindings, end, ~0) if b.declaration]
        best = min((declaration.preference for declaration in last), default=None)
        for declaration in (b.declaration for b in bindings if b.declaration):
            if best is not None and declaration not in last:
                declaration.preference = best + 1
