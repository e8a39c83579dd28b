"""C#'s types and their members."""

import html
import re
from dataclasses import replace
from functools import partial

from tree_sitter import Node

from codekb_extract.code.descriptions import one_line
from codekb_extract.code.expressions import SELF, Type, place
from codekb_extract.code.languages.csharp.types import REFERENCE, child_of_type, with_arity
from codekb_extract.code.languages.csharp.values import INDEXER, OPERAND, UNWRAPPED
from codekb_extract.code.languages.csharp.variables import CSharpVariables, item_name
from codekb_extract.code.scopes import Binding, Declaration, Parts
from codekb_extract.code.tables import CALL, TYPE

ACCESS = ("private", "protected", "internal", "public", "file")
TEST_ATTRIBUTE = re.compile(
    r"(?:[\w.]+\.)?(?:\w*Fact|\w*Theory|(?:Unity)?Test|(?:Data)?TestMethod|TestCase(?:Source)?"
    r"|TestFixture|TestClass)(?:Attribute)?\b(?!\.)"
)
DOC_REFERENCE = re.compile(r"""<\w+ +(?:cref|name|langword|href)=["'](?:\w:)?([^"']*)["'] */>""")
DOC_PARAMETER = re.compile(r"""<(?:param|typeparam|exception) +\w+=["']([^"']*)["'] *>""")
DOC_TAG = re.compile(r"</?\w[^<>]*>")
NOT_VIRTUAL = {"static", "private", "new"}
VIRTUAL = {"virtual", "abstract", "override"}


def documentation(xml: str) -> str | None:
    """The words of a doc comment, without its tags."""
    text = DOC_TAG.sub("", DOC_PARAMETER.sub(r"\1: ", DOC_REFERENCE.sub(r"\1", xml)))
    return "\n".join(filter(None, map(str.strip, html.unescape(text).split("\n")))) or None


class CSharpDefinitions(CSharpVariables):
    def declare_definition(self, node: Node, parts: Parts, variant: str) -> None:
        name = self._name(node)
        if not name:
            return
        parts["body"] = [*filter(None, [self._body(node)])]
        if variant == "field" and self._has_modifier(self._statement(node), "const"):
            variant = "constant"
        declaration = self.define(variant, name, node, parts)
        if declaration.scope:
            self._declare_header(declaration)

    def _name(self, node: Node) -> str | None:
        if node.type == "indexer_declaration":
            return INDEXER
        if node.type == "operator_declaration":
            token = node.child_by_field_name("operator")
            return token and f"operator {self.text(token)}"
        if node.type == "conversion_operator_declaration":
            target = node.child_by_field_name("type")
            return target and f"operator {one_line(self.text(target))}"
        name = node.child_by_field_name("name")
        if name is None or name.is_missing:
            return None
        return "~" * (node.type == "destructor_declaration") + self.name_of(name)

    @staticmethod
    def _body(node: Node) -> Node | None:
        return node.child_by_field_name("body") or child_of_type(
            node, "accessor_list", "arrow_expression_clause"
        )

    @staticmethod
    def _statement(node: Node) -> Node:
        """The node that bears the modifiers, which the fields of one declaration share."""
        holder = node.parent if node.type == "variable_declarator" else None
        return (holder and holder.parent) or node

    def _has_modifier(self, node: Node, modifier: str) -> bool:
        return any(c.type == "modifier" and self.text(c) == modifier for c in node.children)

    def describe(self, declaration: Declaration, parts: Parts) -> None:
        node, statement = declaration.node, self._statement(declaration.node)
        children = statement.children
        words = [self.text(child) for child in children if child.type == "modifier"]
        words += [child.type for child in children if child.type in ("implicit", "explicit")]
        declaration.modifiers = [word for word in words if word not in ACCESS]
        declaration.visibility = " ".join(w for w in ACCESS if w in words) or self._default_access()
        declaration.attributes = [
            one_line(self.text(attribute))
            for attributes in children
            if attributes.type == "attribute_list"
            for attribute in attributes.children
            if attribute.type == "attribute"
        ]
        declaration.is_test = any(map(TEST_ATTRIBUTE.match, declaration.attributes))
        if comment := self.doc_comment(statement, ("///", "/**")):
            declaration.doc = documentation(comment)
        declaration.signature = self._signature(declaration, statement)
        if statement != node and node.parent and node.parent.named_child_count == 2:
            declaration.start, declaration.end = statement.byte_range
        self._name_in_full(declaration)
        self._place(declaration)

    def _default_access(self) -> str:
        owner = self.scope.owner
        if owner.kind in ("interface", "enum"):
            return "public"
        return "internal" if owner.role == "namespace" and self.scope.holds_members else "private"

    def _signature(self, declaration: Declaration, statement: Node) -> str:
        """The declaration from after its attributes up to its body. Accessors are named."""
        node, body = declaration.node, declaration.body
        start = next(c for c in statement.children if c.type != "attribute_list" and not c.is_extra)
        if statement != node and isinstance(declaration.type, Node):
            head = self.data[start.start_byte : declaration.type.end_byte].decode(errors="replace")
            return one_line(head + " " + self.text(node).partition("\n")[0]).rstrip(" ={")
        stop = child_of_type(node, "constructor_initializer") or body
        header = self.data[start.start_byte : stop.start_byte if stop else node.end_byte]
        signature = one_line(header.decode(errors="replace")).rstrip(" ;")
        if body and body.type == "accessor_list":
            accessors = [
                " ".join(
                    self.text(c) for c in accessor.children if c.type == "modifier" or c == name
                )
                for accessor in body.named_children
                if (name := accessor.child_by_field_name("name"))
            ]
            return f"{signature} {{ {'; '.join(accessors)}; }}"
        return signature

    def _type_parameters(self, node: Node) -> list[Node]:
        listed = self.children(child_of_type(node, "type_parameter_list"))
        return [name for parameter in listed if (name := parameter.child_by_field_name("name"))]

    def _name_in_full(self, declaration: Declaration) -> None:
        """Make its name tell it from all that C# lets stand beside it."""
        node, label = declaration.node, declaration.name
        declaration.short_name = label
        if parameters := self._type_parameters(node):
            label += f"<{', '.join(map(self.text, parameters))}>"
            if declaration.role == "type":
                declaration.name = with_arity(declaration.name, len(parameters))
        if interface := child_of_type(node, "explicit_interface_specifier"):
            label = "".join(self.text(interface).split()) + label
            declaration.placement = "none"
        if declaration.role == "constructor" and "static" in declaration.modifiers:
            label, declaration.placement = f"static {label}", "none"
            declaration.role = "function"
        if "implicit" in declaration.modifiers:
            declaration.name = "implicit operator"
        declaration.label = label

    def _place(self, declaration: Declaration) -> None:
        """Say which names find it, and how it takes part in overloading and overriding."""
        owner, words = self.scope.owner, {*declaration.modifiers, declaration.visibility}
        in_interface, is_explicit = owner.kind == "interface", declaration.placement == "none"
        if declaration.is_virtual and not (in_interface or is_explicit or words & VIRTUAL):
            declaration.is_virtual = not words & NOT_VIRTUAL
        if "file" in words or (declaration.role == "function" and owner.role == "namespace"):
            declaration.placement = "private"
        if declaration.name == INDEXER:
            declaration.role, declaration.is_overloadable = "function", True
        if owner.role == "block":
            declaration.is_extension, declaration.is_virtual = declaration.role == "value", False
        if owner.kind == "enum":
            declaration.type = partial(self.own_type, owner)
        # The part with the body is the one to read, where a partial member has two.
        has_no_body = declaration.role != "type" and "partial" in words and not declaration.body
        declaration.preference = has_no_body + 2 * self.is_optional(declaration.node)

    def is_optional(self, node: Node) -> bool:
        """Hook: whether `node` is only compiled when a build defines some symbol."""
        return False

    # What a header declares

    def _declare_header(self, declaration: Declaration) -> None:
        node = declaration.node
        parameters = child_of_type(node, "parameter_list", "bracketed_parameter_list")
        receiver = self.inner(parameters) if parameters else None
        is_extension = receiver is not None and self._has_modifier(receiver, "this")
        extended = receiver.child_by_field_name("type") if receiver and is_extension else None
        if parameters:
            # They are in scope for the arguments of `: base(...)`.
            self.scope.body_start = parameters.end_byte
        self.declare_type_parameters(node, extended)
        if declaration.role == "type":
            self._capture_type_parameters()
        if extended:
            # In CALL alone, since `items.Count` does not mean the method `Count()`.
            declaration.is_extension, declaration.is_virtual, declaration.spaces = True, False, CALL
            declaration.attached_to = partial(self.extended_type, extended)
        if node.type == "delegate_declaration":
            self._declare_delegate(declaration, parameters)
        elif declaration.role == "type":
            self._declare_type(declaration, parameters)
        elif parameters:
            self._declare_deconstructor(declaration, self.declare_parameters_of(parameters))
        if declaration.body and declaration.body.type == "accessor_list":
            self._bind_assigned_value(declaration, declaration.body)

    def extended_type(self, type_: Node) -> int | None:
        """The path of the type that an extension is for. A type parameter stands for its bound."""
        found = self.find(self.text(type_).rstrip("?"), type_.start_byte, TYPE)
        head = self.type_of(type_)
        if isinstance(found, list) and found[0].slot:
            bound = next(
                (base for of, base, _, _ in self.bases if of is found[0].declaration), None
            )
            head = self.type_of(bound) or self.build.library_type("Object")
        return head[0][1] if head else None

    def _bind_assigned_value(self, declaration: Declaration, accessors: Node) -> None:
        for accessor in accessors.named_children:
            keyword = accessor.child_by_field_name("name")
            if keyword and keyword.type != "get" and accessor.child_by_field_name("body"):
                self.narrow("value", accessor, declaration.type)

    def declare_type_parameters(self, node: Node, extended: Node | None) -> None:
        """Those that occur in an extended type are filled from the receiver."""
        slots = self._places(extended) if extended else {}
        declared = {
            self.text(name): self.add_type_parameter(
                self.text(name), name, slots.get(self.text(name))
            )
            for name in self._type_parameters(node)
        }
        for clause in node.children if declared else ():
            if clause.type == "type_parameter_constraints_clause":
                name, *constraints = self.children(clause)
                self.ignored.add(name.id)
                for constraint in constraints:
                    bound = constraint.child_by_field_name("type")
                    if bound and self.text(name) in declared:
                        self.add_base(declared[self.text(name)], bound, "delegates", bound)

    def _capture_type_parameters(self) -> None:
        """A nested type also takes the type parameters of the one around it, after its own."""
        scope = self.scope
        for captured in scope.outer.type_parameters if scope.outer else ():
            binding = replace(captured, end=scope.end, slot=place(len(scope.type_parameters)))
            scope.bindings.setdefault(binding.name, [binding])
            scope.type_parameters.append(binding)

    def _places(self, type_: Node, at: str = "") -> dict[str, str]:
        if type_.type == "identifier":
            return {self.text(type_): at or SELF}
        if type_.type == "nullable_type":
            return self._places(type_.children[0], at)
        arguments = type_.children[:1] if type_.type == "array_type" else self.dotted(type_)[1]
        found = [self._places(argument, at + place(n)) for n, argument in enumerate(arguments)]
        return {name: slot for places in reversed(found) for name, slot in places.items()}

    def parameters_in(self, parameters: Node) -> list[tuple[Node, Node | None, Node]]:
        """The name, type and own node of each. That of a `params` one is the whole list."""
        holders = [*(c for c in parameters.children if c.type == "parameter"), parameters]
        return [
            (name, holder.child_by_field_name("type"), holder)
            for holder in holders
            if (name := holder.child_by_field_name("name"))
        ]

    def declare_parameters_of(self, parameters: Node) -> list[Binding]:
        bindings = []
        for name, type_, holder in self.parameters_in(parameters):
            binding = self.add_parameter(self.name_of(name), type_)
            binding.is_optional = child_of_type(holder, "=") is not None
            words = [self.text(c) for c in holder.children if c.type in ("modifier", "params")]
            if type_:
                passing = [word for word in words if word not in ("this", "scoped")]
                binding.label = " ".join([*passing, one_line(self.text(type_))])
            if type_ and "params" in words:
                binding.is_variadic, binding.type = True, partial(self._item_type, type_)
            elif (
                type_
                and ("ref" in words or "out" in words)
                and "this" not in words
                and "readonly" not in words
            ):
                self.scope.parameters[-1] = replace(binding, type=partial(self._reference, type_))
            elif type_ and type_.type == "nullable_type":
                self.scope.parameters[-1] = replace(binding, type=partial(self._or_null, type_))
            bindings.append(binding)
        return bindings

    def _reference(self, type_: Node) -> Type:
        return self.build.library_type(REFERENCE, self.type_of(type_))

    def _or_null(self, type_: Node) -> Type:
        """Within its function `T?` is a T, but its callers may pass `null` even for a struct."""
        inner = self.type_of(type_.children[0])
        return self.type_of(type_) + self.build.library_type("Nullable`1", inner)

    def _item_type(self, collection: Node) -> Type:
        return tuple(
            (at[1:], path, slot) for at, path, slot in self.type_of(collection) if at[:1] == "0"
        )

    def _declare_deconstructor(self, method: Declaration, parameters: list[Binding]) -> None:
        if method.name == "Deconstruct" and method.parent and not method.is_extension:
            for position, parameter in enumerate(parameters):
                self.hidden_member(method.parent, item_name(position), parameter.type)

    def _hidden_function(self, name: str, role: str, parameters: Node) -> Declaration:
        """A function that the compiler writes from a list of parameters."""
        outer, function = self.scope, self.declare(name, role, parameters)
        function.is_overloadable = True
        self.open_scope(parameters, function, is_function=True)
        self.declare_parameters_of(parameters)
        self.scope = outer
        return function

    def _declare_delegate(self, delegate: Declaration, parameters: Node | None) -> None:
        result = delegate.node.child_by_field_name("type")
        if parameters is None or result is None:
            return
        delegate.return_type = one_line(self.text(result))
        types = [type_ for _, type_, _ in self.parameters_in(parameters)]
        self._hidden_function("Invoke", "function", parameters).type = result

        def function() -> Type:
            return self.function_type([*map(self.type_of, types)], self.type_of(result))

        self.add_base(delegate, function, "delegates", result)

    def _declare_type(self, type_: Declaration, parameters: Node | None) -> None:
        bases = child_of_type(type_.node, "base_list")
        if type_.kind == "enum":
            self.add_base(type_, partial(self.build.library_type, "Enum"), "delegates", type_.node)
            self.hidden_member(type_, OPERAND, partial(self.own_type, type_))
        else:
            relation = "extends" if type_.kind == "interface" else "inherits"
            for base in self.children(bases):
                if base.type != "argument_list":
                    self.add_base(type_, base, relation, base)
        is_struct = type_.kind == "struct" or child_of_type(type_.node, "struct")
        if is_struct or not bases:
            root = partial(self.build.library_type, "Primitive" if is_struct else "Object")
            self.add_base(type_, root, "delegates", type_.node)
        if is_struct or type_.kind == "enum":
            self.hidden_member(type_, UNWRAPPED, partial(self.self_type, type_))
        if parameters:
            self._declare_primary_constructor(type_, parameters, bases)

    def _declare_primary_constructor(
        self, type_: Declaration, parameters: Node, bases: Node | None
    ) -> None:
        for position, (name, declared, holder) in enumerate(self.parameters_in(parameters)):
            if bases:
                self.narrow(self.name_of(name), bases, declared)
            member = self.hidden_member(type_, self.name_of(name), declared)
            if type_.kind == "record":
                self.hidden_member(type_, item_name(position), declared)
                member.kind, member.visibility, member.is_virtual = "property", "public", True
                member.node = holder if holder != parameters else name
                member.start, member.end = member.node.byte_range
            else:
                member.placement = "private"
        self._hidden_function(type_.short_name or "", "constructor", parameters).spaces = CALL

    def declare_closure(self, node: Node, parts: Parts, variant: str) -> None:
        closure = self.open_scope(node, is_function=True)
        body, parameters = node.children[-1], node.child_by_field_name("parameters")
        if body.type != "block":
            closure.returns.append(body)
        if parameters and parameters.type == "implicit_parameter":
            self.add_parameter(self.name_of(parameters), None)
        elif parameters:
            self.declare_parameters_of(parameters)
