"""What the header of a C# declaration brings with it: parameters, bases and hidden members."""

from dataclasses import replace
from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.descriptions import one_line
from codekb_extract.subjects.code.expressions import SELF, Type, place
from codekb_extract.subjects.code.languages.csharp.types import REFERENCE, child_of_type
from codekb_extract.subjects.code.languages.csharp.values import INDEXER, OPERAND, UNWRAPPED
from codekb_extract.subjects.code.languages.csharp.variables import CSharpVariables, item_name
from codekb_extract.subjects.code.scopes import Binding, Declaration, Parts
from codekb_extract.subjects.code.tables import CALL, TYPE


class CSharpHeaders(CSharpVariables):
    def declared_name(self, node: Node) -> str | None:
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

    def type_parameters_of(self, node: Node) -> list[Node]:
        listed = self.children(child_of_type(node, "type_parameter_list"))
        return [name for parameter in listed if (name := parameter.child_by_field_name("name"))]

    def add_header(self, declaration: Declaration) -> None:
        node = declaration.node
        parameters = child_of_type(node, "parameter_list", "bracketed_parameter_list")
        receiver = self.inner(parameters) if parameters else None
        is_extension = receiver is not None and self.has_modifier(receiver, "this")
        extended = receiver.child_by_field_name("type") if receiver and is_extension else None
        if parameters:
            # They are in scope for the arguments of `: base(...)`.
            self.scope.body_start = parameters.end_byte
        self.add_type_parameters(node, extended)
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
            self._declare_deconstructor(declaration, self.add_parameters(parameters))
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

    def finish(self) -> None:
        """In a property, `field` is its backing field, unless the type has a member so named."""
        for scope in self.functions.values():
            owner, around = scope.owner, scope.outer
            if (
                owner.scope is scope
                and owner.kind == "property"
                and around
                and "field" not in around.members
            ):
                self.bind("field", scope.start, None, owner.type, scope=scope)

    def _bind_assigned_value(self, declaration: Declaration, accessors: Node) -> None:
        for accessor in accessors.named_children:
            keyword = accessor.child_by_field_name("name")
            if keyword and keyword.type != "get" and accessor.child_by_field_name("body"):
                self.narrow("value", accessor, declaration.type)

    def add_type_parameters(self, node: Node, extended: Node | None) -> None:
        """Those that occur in an extended type are filled from the receiver."""
        slots = self._places(extended) if extended else {}
        declared = {
            self.text(name): self.add_type_parameter(
                self.text(name), name, slots.get(self.text(name))
            )
            for name in self.type_parameters_of(node)
        }
        for clause in node.children if declared else ():
            if clause.type == "type_parameter_constraints_clause":
                name, *constraints = self.children(clause)
                self.ignored.add(name.id)
                for constraint in constraints:
                    bound = constraint.child_by_field_name("type")
                    if bound and self.text(name) in declared:
                        self.add_base(declared[self.text(name)], bound, "delegates", bound)
                    elif self.text(constraint) == "struct" and self.text(name) in declared:
                        value_type = partial(self.build.library_type, "Primitive")
                        self.add_base(declared[self.text(name)], value_type, "delegates", clause)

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

    def add_parameters(self, parameters: Node) -> list[Binding]:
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
        self.add_parameters(parameters)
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
        if (is_struct or type_.kind == "enum") and not self._declares(type_, parameters, "Value"):
            self.hidden_member(type_, UNWRAPPED, partial(self.self_type, type_))
        if parameters:
            self._declare_primary_constructor(type_, parameters, bases)

    def _declares(self, type_: Declaration, parameters: Node | None, name: str) -> bool:
        members = self.children(parameters) + self.children(type_.body)
        for fields in filter(None, [child_of_type(m, "variable_declaration") for m in members]):
            members += fields.named_children[1:]
        return type_.kind != "enum" and any(
            self.declared_name(member) == name for member in members
        )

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
            self.add_parameters(parameters)
