"""C#'s calls and creations, and the types that their surroundings expect of expressions."""

from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.expressions import FUNCTION, RESULT, Type, Value, place
from codekb_extract.subjects.code.languages.csharp.types import REFERENCE, child_of_type
from codekb_extract.subjects.code.languages.csharp.values import INDEXER, CSharpValues
from codekb_extract.subjects.code.scopes import Declaration, LazyValue, Parts, Scope
from codekb_extract.subjects.code.tables import CALL, VALUE

PASS_THROUGH = {
    "conditional_expression", "parenthesized_expression", "switch_expression",
    "switch_expression_arm", "collection_element", "expression_element",
}  # fmt: skip
OBJECT_METHODS = {"ToString": "String", "GetType": "Type", "GetHashCode": "Int32"}
"""Their results are known even where their receivers are not."""
STATEMENTS = {
    "assignment_expression", "await_expression", "conditional_access_expression",
    "invocation_expression", "object_creation_expression", "postfix_unary_expression",
    "prefix_unary_expression", "throw_expression",
}  # fmt: skip
"""The bodies with which a lambda may or may not return something."""
RETURNS = {"return_statement", "arrow_expression_clause", "lambda_expression", "yield_statement"}


class CSharpCalls(CSharpValues):
    def begin(self) -> None:
        for parts, variant in self.calls.values():
            callee = parts["callee"][0]
            last = callee.child_by_field_name("name") or callee
            if not variant and last.type == "generic_name":
                parts["type_arguments"] = last.children[-1:]

    def argument(self, node: Node) -> tuple[str | None, LazyValue]:
        if node.type != "argument":
            return None, node
        keyword = node.child_by_field_name("name")
        is_reference = child_of_type(node, "ref", "out")
        return keyword and self.name_of(keyword), node if is_reference else node.children[-1]

    def value_of_argument(self, node: Node, spaces: int) -> Value:
        variable = node.children[-1]
        # `out var x` takes its type from the call.
        known = None if variable.type == "declaration_expression" else self.value_of(variable)
        declared = self.build.typed(self.type_of(variable.child_by_field_name("type")))
        content = self.build.wrap(REFERENCE, "0", known if declared is None else declared)
        return self.build.union([self.build.literal(REFERENCE), content])

    def callee_name(self, node: Node) -> Node | None:
        if node.type in ("qualified_name", "alias_qualified_name"):
            node = node.children[-1]
        return node.children[0] if node.type == "generic_name" else super().callee_name(node)

    def value_of_invocation_expression(self, node: Node, spaces: int) -> Value:
        """The only invocation that is no call is `nameof`."""
        if node.id not in self.calls:
            return self.build.literal("String")
        site = self.site(node)
        if site and site.name in OBJECT_METHODS and not (site.arguments and site.name == "GetType"):
            return self.build.literal(OBJECT_METHODS[site.name])
        return self.default_value(node, spaces)

    def value_of_implicit_object_creation_expression(self, node: Node, spaces: int) -> Value:
        """As an argument it has no type until an overload is chosen, so it helps choose none."""
        return None

    def value_of_lambda_expression(self, node: Node, spaces: int) -> Value:
        closure = self.functions[node.id]
        result, outcome = self.returned(closure), self._outcome(closure)
        if declared := self.type_of(node.child_by_field_name("type")):
            result, outcome = None, declared
        elif self.has_modifier(node, "async"):
            result = self.build.wrap("Task`1", "0", result)
        if node.child_by_field_name("parameters"):
            shape = self.function_type([self.type_of(p.type) for p in closure.parameters], outcome)
        else:
            shape = self.build.function_type((), outcome)
        return self.build.union(
            [self.build.typed(shape), self.build.wrap(FUNCTION, RESULT, result)]
        )

    value_of_anonymous_method_expression = value_of_lambda_expression

    def infer_parameters(self, closure: Scope) -> None:
        """In `new Handler(x => ...)`, the delegate that is created says what the closure takes."""
        super().infer_parameters(closure)
        argument = closure.node.parent
        call = argument and argument.parent and argument.parent.parent
        if call and call.type == "object_creation_expression":
            for position, binding in enumerate(closure.parameters):
                binding.value = partial(self._delegate_parameter, call, position, binding.value)

    def _delegate_parameter(self, creation: Node, position: int, otherwise: LazyValue) -> Value:
        taken = self.build.parameter(self.value_of(creation), position)
        return self.build.union([taken, self.value_of(otherwise)])

    def _outcome(self, closure: Scope) -> Type:
        """What a closure's syntax alone says of its result: that there is one, or none."""
        body = closure.node.children[-1]
        has_result = any(isinstance(n, Node) and self.inner(n) for n in closure.returns)
        is_void = body.type == "block" and not has_result
        if self.has_modifier(closure.node, "async"):
            return self.build.library_type("Task") if is_void else ()
        if body.type in STATEMENTS:
            return ()
        return self.build.library_type("Void" if is_void else "Unknown")

    def created(self, node: Node) -> Value:
        is_spelled = node.type == "object_creation_expression"
        return self.value_of(node) if is_spelled else self.expected(node)

    def construct(self, type_: Value, name: str, at: Node, arguments: Node | None) -> None:
        self.add_call(type_, name, at, [*map(self.argument, self.children(arguments))])

    def read_creation(self, node: Node, parts: Parts, variant: str) -> None:
        # The member with no name is the type itself, where `expected` may end in a property.
        type_ = self.build.member(self.expected(node), "")
        self.construct(type_, "new", node, child_of_type(node, "argument_list"))

    def read_chain(self, node: Node, parts: Parts, variant: str) -> None:
        """`: this(...)`, `: base(...)`, and the arguments that a primary constructor passes on."""
        owner = self.enclosing_type(node)
        keyword = node.parent and child_of_type(node.parent, "this", "base")
        if owner is None:
            return
        if keyword and keyword.type == "this":
            self.construct(self.build.typed(self.own_type(owner)), "this", keyword, node)
        else:
            self.construct(self._base_class(owner), "base", keyword or node, node)

    def _base_class(self, owner: Declaration) -> Value:
        """The first base that this part of the type names."""
        base = next((base for of, base, _, _ in self.bases if of is owner), None)
        return self.build.typed(self.type_of(base)) if isinstance(base, Node) else None

    def read_attribute(self, node: Node, parts: Parts, variant: str) -> None:
        names, _ = self.dotted(node)
        if names:
            name, mark, arity = names.pop().partition("`")
            self.named_type(
                [*names, name.removesuffix("Attribute") + f"Attribute{mark}{arity}"], node
            )

    def read_setting(self, node: Node, parts: Parts, variant: str) -> None:
        """`Name = value` in an initializer, where the name is a member of what is initialised."""
        name = parts["name"][0]
        self.mention(self._setting(node), self.name_of(name), name)

    def _setting(self, setting: Node) -> Value:
        holder, target = setting.parent, setting.children[0]
        if holder is None:
            return None
        is_copy = holder.type == "with_expression"
        owner = self.value_of(holder) if is_copy else self._initialised(holder)
        if target.type == "identifier":
            return self.build.member(owner, self.name_of(target), VALUE)
        return self.call(self.build.member(owner, INDEXER, CALL), target, self.children(target))

    def _initialised(self, initializer: Node) -> Value:
        """The object or array that a list in braces fills."""
        parent = initializer.parent
        if parent and parent.type.endswith("object_creation_expression"):
            return self.created(parent)
        if parent and parent.type == "array_creation_expression":
            return self.value_of(parent)
        return self.expected(initializer)

    def expected(self, node: Node) -> Value:
        parent = node.parent
        if parent is None:
            return None
        kind, holder = parent.type, parent.parent
        if kind in PASS_THROUGH:
            return self.expected(parent)
        if kind in RETURNS:
            return self._result(parent)
        if kind == "variable_declarator" and holder:
            return self.build.typed(self.type_of(holder.child_by_field_name("type")))
        if kind in ("property_declaration", "parameter", "cast_expression"):
            return self.build.typed(self.type_of(parent.child_by_field_name("type")))
        if kind == "with_initializer" or self._is_setting(parent):
            return self._setting(parent)
        if kind in ("assignment_expression", "binary_expression"):
            return self.value_of(parent.children[0]) if parent.children[0] != node else None
        if kind == "collection_expression":
            return self.element(self.expected(parent))
        if kind == "initializer_expression":
            return self._expected_item(parent, node)
        if kind in ("throw_statement", "throw_expression"):
            return self.build.literal("Exception")
        if kind == "argument" and child_of_type(parent, "ref", "out"):
            return self.build.part(super().expected(parent), "0")
        return super().expected(node) if kind == "argument" else None

    @staticmethod
    def _is_setting(node: Node) -> bool:
        holder = node.parent if node.type == "assignment_expression" else None
        return holder is not None and holder.type == "initializer_expression"

    def _expected_item(self, initializer: Node, item: Node) -> Value:
        outer = initializer.parent
        if outer and outer.type == "initializer_expression":
            pair = self.element(self._initialised(outer))
            return self.build.part(pair, place(self.children(initializer).index(item)))
        return self.element(self._initialised(initializer))

    def _result(self, statement: Node) -> Value:
        """A value of the type that a `return`, a `yield` or an expression body must give."""
        function = (
            self.functions.get(statement.id) or self.scope_at(statement.start_byte).function()
        )
        if function is None:
            return None
        if function.owner.scope is function:
            result = self.build.typed(self.type_of(function.owner.type))
        else:
            result = self.build.result(self.expected(function.node))
        is_wrapped = statement.type == "yield_statement" or self.has_modifier(
            function.node, "async"
        )
        return self.build.part(result, "0") if is_wrapped else result
