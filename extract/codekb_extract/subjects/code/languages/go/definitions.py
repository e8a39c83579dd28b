"""What a Go file declares."""

import re
from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.declarations import first
from codekb_extract.subjects.code.descriptions import one_line
from codekb_extract.subjects.code.expressions import Value, place
from codekb_extract.subjects.code.languages.go.constraints import unmet_constraint
from codekb_extract.subjects.code.languages.go.signatures import GoSignatures
from codekb_extract.subjects.code.languages.go.tables import Package
from codekb_extract.subjects.code.scopes import Declaration, LazyValue, Parts

NAMED = "name:"
"""Before an import path: a module whose one member is the package, under the name it declares."""
USUAL_NAME = re.compile(r"(?:go-)?([^/]+?)(?:[.-]go|\.v\d+|/v\d+)?$")
GROUPS = ("type_declaration", "var_declaration", "const_declaration")


class Go(GoSignatures):
    family = "go"
    grammar = "tree_sitter_go:language"
    queries = ("go.scm",)

    def begin(self) -> None:
        self.anonymous_types, self.import_paths = {}, {}
        self.other_build: str | None = None

    def declare_package(self, node: Node, parts: Parts, variant: str) -> None:
        self.other_build = unmet_constraint(self.data[: node.start_byte].decode())
        self.facts.add(Package(self.text(parts["name"][0]), self.other_build))
        self.file.doc = self.doc_comment(node)
        if self.other_build:
            self.add_inactive(0, len(self.data))

    def declare_import(self, node: Node, parts: Parts, variant: str) -> None:
        path = self.text(parts["value"][0])[1:-1]
        package, given = self.build.module(path), node.child_by_field_name("name")
        usual = USUAL_NAME.search(path)
        name = self.text(given) if given else usual[1] if usual else "_"
        self.add_import(package, node)
        if name == ".":
            self.add_star_import(package, shared=False)
        elif given or re.search(rb"\b%b\.[A-Z]" % re.escape(name.encode()), self.data):
            self.add_alias(name, package, node, shared=False)
            self.import_paths[name] = path
        else:
            self.add_star_import(self.build.module(NAMED + path), shared=False)

    def describe(self, declaration: Declaration, parts: Parts) -> None:
        node = declaration.node
        declaration.visibility = "public" if declaration.name[:1].isupper() else "package"
        # Outside parentheses, the keyword and the comment belong to the one declaration.
        group = node.parent
        if group and group.type in GROUPS and group.child_count == 2:
            declaration.start, node = group.start_byte, group
        declaration.doc = self.doc_comment(node)
        if declaration.role != "function":
            declaration.signature = one_line(self.text(node).partition("\n")[0]).rstrip(" {")
        if declaration.name in ("_", "init"):
            declaration.placement = "none"
        if receiver := node.child_by_field_name("receiver"):
            self._attach(declaration, receiver)
        if declaration.kind == "method":
            self.deferred.append(partial(self.write_method, declaration))

    def _attach(self, method: Declaration, receiver: Node) -> None:
        method.placement, method.preference = "none", int(self.other_build is not None)
        if found := re.search(r"(\w+)\s*(\[.*\])?[\s,)]*$", self.text(receiver)):
            method.label = f"{found[1]}.{method.name}"
            method.attached_to = self.build.path("scope", self.file.number, None, (found[1],))

    def declare_named_type(self, node: Node, parts: Parts, variant: str) -> None:
        """`type A B` and `type A = B`. A struct or an interface was declared by its own pattern."""
        if self.scope.owner.node != node:
            declared = self.define("type", self.text(parts["name"][0]), node, {})
            self.add_base(declared, parts["value"][0], "delegates", node)
            if node.type == "type_alias":
                self.deferred.append(partial(self.write_alias, declared, parts["value"][0]))

    def declare_anonymous(self, node: Node, parts: Parts, variant: str) -> None:
        """A struct or an interface that is written out in place is a type, and no symbol."""
        if node.parent and node.parent.type != "type_spec":
            type_ = self.anonymous_types[node.id] = self.declare("", "type", node)
            type_.placement = "none"
            self.open_scope(node, type_)

    def _define_member(self, kind: str, name: str, node: Node, parts: Parts) -> Declaration:
        is_symbol = self.scope.owner.kind is not None
        member = self.define(kind, name, node, parts)
        member.kind = kind if is_symbol else None
        return member

    def declare_method_element(self, node: Node, parts: Parts, variant: str) -> None:
        self._define_member("method", self.text(parts["name"][0]), node, parts)

    def declare_fields(self, node: Node, parts: Parts, variant: str) -> None:
        names = node.children_by_field_name("name")
        for name in names:
            self._define_member("field", self.text(name), node, parts)
        if not names:
            # An embedded type is also a field, named as the type is.
            type_ = parts["type"][0]
            self.scope.owner.base_lookup = "shallowest"
            self._embed(type_, node)
            field = self.declare(
                self.text(type_).partition("[")[0].rpartition(".")[2], "value", node
            )
            field.type = type_
            self.publish(field)

    def declare_embedded(self, node: Node, parts: Parts, variant: str) -> None:
        self._embed(node, node)

    def _embed(self, type_: Node, node: Node) -> None:
        self.add_base(self.scope.owner, type_, "extends", node)
        self.deferred.append(partial(self.write_embedded, self.scope.owner, type_))

    def declare_variables(self, node: Node, parts: Parts, variant: str) -> None:
        names = [name for name in node.children_by_field_name("name") if name.is_named]
        typed: Node | None = node
        # A constant with no value repeats the one above, type and all.
        while typed and node.type == "const_spec" and not typed.child_by_field_name("value"):
            typed = typed.prev_named_sibling
        type_ = typed.child_by_field_name("type") if typed else None
        values = self.children(node.child_by_field_name("value"))
        for position, name in enumerate(names):
            self.ignored.add(name.id)
            value = partial(self.nth_value, values, position, len(names))
            if not self.scope.holds_members:
                self.bind(self.text(name), node.end_byte, value, type_)
            elif self.text(name) != "_":
                kind = "constant" if node.type == "const_spec" else "variable"
                declared = self.define(
                    kind, self.text(name), node, {"type": [type_] if type_ else []}
                )
                declared.values.append(value)

    def declare_own(self, node: Node, parts: Parts, variant: str) -> None:
        """The receiver. Its brackets declare the type's parameters anew, by position."""
        names = re.findall(r"\w+", self.text(parts["type"][0]).partition("[")[2])
        for position, name in enumerate(names):
            self.add_type_parameter(name, node, place(position))
        self.declare_results(node.parent or node, parts, variant)

    def declare_parameters(self, node: Node, parts: Parts, variant: str) -> None:
        for parameter in self.children(node):
            for name in list(map(self.text, parameter.children_by_field_name("name"))) or [""]:
                type_ = parameter.child_by_field_name("type")
                binding = self.add_parameter(name, type_)
                binding.is_variadic = parameter.type.startswith("variadic")

    def declare_results(self, node: Node, parts: Parts, variant: str) -> None:
        for result in self.children(node):
            for name in result.children_by_field_name("name"):
                self.bind(
                    self.text(name), self.scope.start, None, result.child_by_field_name("type")
                )

    def _bind_targets(self, parts: Parts, start: int, values: list[LazyValue]) -> None:
        for target, value in zip(self.children(first(parts, "target")), values, strict=False):
            self.ignored.add(target.id)
            name = self.text(target)
            # `:=` declares only what this very scope does not have yet.
            if name != "_" and name not in self.scope.bindings:
                self.bind(name, start, value)

    def declare_assignment(self, node: Node, parts: Parts, variant: str) -> None:
        right, count = parts["value"][0], len(self.children(parts["target"][0]))
        values = self.children(right) if right.type == "expression_list" else [right]
        each: list[LazyValue] = [partial(self.nth_value, values, n, count) for n in range(count)]
        self._bind_targets(parts, node.end_byte, each)

    def declare_range(self, node: Node, parts: Parts, variant: str) -> None:
        def element(position: int) -> Value:
            source = parts["value"][0]
            items = self.value_of(source)
            held = self.build.invoke(items, ("_key", "_value")[position])
            if source.type != "call_expression":
                return held
            # An iterator is a function, and yields what it passes to its own parameter.
            passed = self.build.parameter(self.build.parameter(items, 0), position)
            return self.build.union([held, passed])

        self._bind_targets(parts, node.end_byte, [partial(element, 0), partial(element, 1)])

    def declare_switched(self, node: Node, parts: Parts, variant: str) -> None:
        """In a case of one type, the switch's variable has that type."""
        types = [type_ for type_ in node.children_by_field_name("type") if type_.is_named]
        value: LazyValue = parts["value"][0]
        if len(types) == 1:
            value = partial(self.typed_value, types[0])
        self._bind_targets(parts, node.start_byte, [value])
