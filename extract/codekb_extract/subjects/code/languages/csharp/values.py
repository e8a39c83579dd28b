"""What C#'s expressions stand for."""

from typing import ClassVar

from tree_sitter import Node

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.code.expressions import Value, place
from codekb_extract.subjects.code.languages.csharp.types import (
    ARRAY,
    POINTER,
    SEQUENCE,
    CSharpTypes,
    child_of_type,
    with_arity,
)
from codekb_extract.subjects.code.scopes import Parts
from codekb_extract.subjects.code.tables import CALL, STATIC, TYPE, VALUE

INDEXER = "this[]"
UNWRAPPED = "?.Value"
"""A hidden member of structs and enums, since their `T?` is read as `T`."""
OPERAND, WIDEN, NOT_NULL = "_Operand", "_Widen", "_NotNull"
"""Members of the stub that give the types of arithmetic, `??` and `?.`."""
BINDINGS = {"member_binding_expression", "element_binding_expression"}
TESTS = {"==", "!=", "<", ">", "<=", ">=", "&&", "||"}
SHIFTS = {"<<", ">>", ">>>"}
INTEGER_SUFFIXES = {"u": "UInt32", "l": "Int64", "ul": "UInt64", "lu": "UInt64"}
CONSTANT = "c"
"""The place that marks a type as that of a literal."""
REAL_SUFFIXES = {"f": "Single", "m": "Decimal"}
FRAMEWORK = (b"System.", b"global::System.")
UTF8_SUFFIX = ord("8")
MAX_ITEMS = 4
"""How many items of a literal are looked at to find its type."""


class CSharpValues(CSharpTypes):
    literals: ClassVar = {
        **dict.fromkeys(("boolean_literal", "is_expression", "is_pattern_expression"), "Boolean"),
        "character_literal": "Char",
        "interpolated_string_expression": "String",
        "null_literal": "null",
        "range_expression": "Range",
        "sizeof_expression": "Int32",
        "typeof_expression": "Type",
    }
    transparent = frozenset(
        {
            "arrow_expression_clause", "assignment_expression", "checked_expression",
            "collection_element", "expression_element", "parenthesized_expression",
            "postfix_unary_expression", "ref_expression", "return_statement", "with_expression",
        }
    )  # fmt: skip
    variadic_type = ARRAY

    def __init__(self, source: Source, facts: Facts, root: Node) -> None:
        super().__init__(source, facts, root)
        self.conditions: dict[int, Node] = {}
        """What stands before the `?` of each `?.name` and `?[index]`, by the id of what follows."""

    def children(self, node: Node | None) -> list[Node]:
        """The grammar gives `this` no name."""
        every = node.children if node else []
        return [c for c in every if (c.is_named and not c.is_extra) or c.type == "this"]

    def inner(self, node: Node) -> Node | None:
        return next(iter(self.children(node)), None)

    def declare_conditional_access(self, node: Node, parts: Parts, variant: str) -> None:
        access = node.children[-1]
        while access.type not in BINDINGS and access.children:
            access = access.children[0]
        self.conditions[access.id] = node.children[0]

    def has_modifier(self, node: Node, modifier: str) -> bool:
        return any(c.type == "modifier" and self.text(c) == modifier for c in node.children)

    def element(self, sequence: Value, method: str = "GetEnumerator") -> Value:
        return self.build.member(self.build.invoke(sequence, method), "Current", VALUE)

    def call(self, callee: Value, at: Node, arguments: list[Node]) -> Value:
        """The result of a call that the source spells with an operator."""
        if callee is None:
            return None
        return self.call_result(self.add_call(callee, None, at, [*map(self.argument, arguments)]))

    # Names and members

    def value_of_identifier(self, node: Node, spaces: int) -> Value:
        name = self.name_of(node)
        if name in self.spelled_aliases:
            return self.build.typed(self.type_of(node))
        return self.named_value(name, node, spaces)

    def value_of_generic_name(self, node: Node, spaces: int) -> Value:
        if spaces != CALL and self._is_qualifier(node):
            return self.build.typed(self.type_of(node))
        return self.named_value(self.name_of(node.children[0]), node, CALL)

    def _is_qualifier(self, node: Node) -> bool:
        """Whether a member is taken from `node`. With type arguments, it is then a type."""
        return self.data[node.end_byte : node.end_byte + 80].lstrip().startswith(b".")

    def value_of_predefined_type(self, node: Node, spaces: int) -> Value:
        return self.build.typed(self.type_of(node))

    def value_of_alias_qualified_name(self, node: Node, spaces: int) -> Value:
        names, _ = self.dotted(node)
        path = self.path(names, node, TYPE) if names else None
        return None if path is None else self.build.step("name", None, names[-1], path)

    def value_of_this(self, node: Node, spaces: int) -> Value:
        return self.self_value(self.enclosing_type(node))

    def value_of_base(self, node: Node, spaces: int) -> Value:
        return self.self_value(self.enclosing_type(node), "super")

    def receiver(self, node: Node) -> Value:
        if node.type in BINDINGS:
            return self.build.member(self.value_of(self.conditions.get(node.id)), NOT_NULL)
        value = self.value_of(node.children[0])
        if self.data.startswith(FRAMEWORK, node.start_byte):
            value = self.build.union([value, self._qualified_type(node.children[0])])
        return self.build.part(value, "0") if node.children[1].type == "->" else value

    def _qualified_type(self, node: Node) -> Value:
        """A type that is named in full, as `System.IO.Path` is. The stub has no namespaces."""
        names, _ = self.dotted(node)
        path = self.path(names, node) if len(names) > 1 else None
        return None if path is None else self.build.typed((("", path, None),))

    def value_of_member_access_expression(self, node: Node, spaces: int) -> Value:
        if node.id not in self.members:
            return None
        if spaces != CALL and node.children[-1].type == "generic_name" and self._is_qualifier(node):
            return self.build.typed(self.type_of(node))
        receiver, name = self.receiver(node), self.name_of(self.members[node.id]["name"][0])
        if spaces == CALL and self._may_name_type(node):
            return self.build.member(receiver, name, CALL | STATIC)
        member = self.build.member(receiver, name, spaces)
        if name == "Value" and spaces != CALL:
            return self.build.union([member, self.build.member(receiver, UNWRAPPED)])
        return member

    def _may_name_type(self, access: Node) -> bool:
        """Whether the receiver is a name that is no variable. A type has no extension methods."""
        first = access.children[0]
        while first.type == "member_access_expression":
            first = first.children[0]
        if first.type != "identifier":
            return first.type in ("predefined_type", "generic_name", "alias_qualified_name")
        found = self.find(self.name_of(first), first.start_byte, VALUE)
        return not isinstance(found, list)

    value_of_member_binding_expression = value_of_member_access_expression

    def read_member(self, node: Node, parts: Parts, variant: str) -> None:
        name = parts["name"][0]
        if node.id in self.ignored:
            return
        if node.children[-1].type == "generic_name" and self._is_qualifier(node):
            self.type_of(node)
        else:
            member = self.build.member(self.receiver(node), self.name_of(name), TYPE | VALUE)
            self.mention(member, self.name_of(name), name)

    def value_of_element_access_expression(self, node: Node, spaces: int) -> Value:
        receiver = self.receiver(node)
        indexes = self.children(node if node.type in BINDINGS else node.children[-1])
        if any(
            index.children[-1].type == "range_expression" for index in indexes if index.children
        ):
            return receiver
        return self.call(self.build.member(receiver, INDEXER, CALL), node, indexes)

    value_of_element_binding_expression = value_of_element_access_expression

    def value_of_conditional_access_expression(self, node: Node, spaces: int) -> Value:
        return self.value_of(node.children[-1], spaces)

    # Literals and creations

    def value_of_integer_literal(self, node: Node, spaces: int) -> Value:
        text = self.text(node).lower()
        suffix = text[len(text.rstrip("ul")) :]
        named = INTEGER_SUFFIXES.get(suffix)
        return self.build.literal(named) if named else self._constant()

    def _constant(self) -> Value:
        """An `int` literal, which also fits the narrower integers."""
        int32 = self.build.library_type("Int32")
        return self.build.typed((*int32, (CONSTANT, int32[0][1], None)))

    def value_of_real_literal(self, node: Node, spaces: int) -> Value:
        return self.build.literal(REAL_SUFFIXES.get(self.text(node)[-1:].lower(), "Double"))

    def value_of_string_literal(self, node: Node, spaces: int) -> Value:
        if self.data[node.end_byte - 1] == UTF8_SUFFIX:
            return self.build.wrap("ReadOnlySpan`1", "0", self.build.literal("Byte"))
        return self.build.literal("String")

    value_of_verbatim_string_literal = value_of_raw_string_literal = value_of_string_literal

    def value_of_cast_expression(self, node: Node, spaces: int) -> Value:
        return self.build.typed(self.type_of(node.child_by_field_name("type")))

    value_of_default_expression = value_of_declaration_expression = value_of_cast_expression
    value_of_array_creation_expression = value_of_cast_expression

    def value_of_as_expression(self, node: Node, spaces: int) -> Value:
        return self.build.typed(self.type_of(node.children[-1]))

    def value_of_stackalloc_expression(self, node: Node, spaces: int) -> Value:
        item = self.build.part(self.value_of_cast_expression(node, spaces), "0")
        return self.build.wrap(POINTER, "0", item)

    def value_of_implicit_array_creation_expression(self, node: Node, spaces: int) -> Value:
        items = self.children(node.children[-1])[:MAX_ITEMS]
        return self.build.wrap(ARRAY, "0", self._either(items))

    def value_of_anonymous_object_creation_expression(self, node: Node, spaces: int) -> Value:
        named = self.anonymous_types.get(node.id)
        return self.build.typed(self.own_type(named)) if named else None

    def value_of_tuple_expression(self, node: Node, spaces: int) -> Value:
        """With named items it has two types: the plain tuple, and one that holds the names."""
        items = [self.value_of(argument.children[-1]) for argument in self.children(node)]
        name = with_arity("ValueTuple", len(items))
        plain = [self.build.wrap(name, place(n), item) for n, item in enumerate(items)]
        named = self.value_of_anonymous_object_creation_expression(node, spaces)
        return self.build.union([*plain, named])

    def value_of_query_expression(self, node: Node, spaces: int) -> Value:
        return self.build.wrap(SEQUENCE, "0", self.selected(node.children[-1]))

    def selected(self, clause: Node) -> Value:
        """One element of what a query's `select` or `group` clause yields."""
        operands = [self.value_of(operand) for operand in self.children(clause)]
        if clause.type != "group_clause":
            return operands[0] if operands else None
        places = zip("10", operands, strict=False)
        return self.build.union([self.build.wrap("IGrouping`2", *at) for at in places])

    # Operators

    def _either(self, nodes: list[Node]) -> Value:
        """The type of several alternatives, to which `null` adds nothing."""
        return self.build.union([self.value_of(n) for n in nodes if n.type != "null_literal"])

    def value_of_conditional_expression(self, node: Node, spaces: int) -> Value:
        return self._either(self.children(node)[1:])

    def value_of_switch_expression(self, node: Node, spaces: int) -> Value:
        arms = [child for child in node.children if child.type == "switch_expression_arm"]
        return self._either([arm.children[-1] for arm in arms[:MAX_ITEMS]])

    def value_of_await_expression(self, node: Node, spaces: int) -> Value:
        return self.build.invoke(self.value_of(node.children[-1]), "GetAwaiter", "GetResult")

    def value_of_prefix_unary_expression(self, node: Node, spaces: int) -> Value:
        operator = node.children[0].type
        if operator in ("!", "^"):
            return self.build.literal("Boolean" if operator == "!" else "Index")
        operand = self.value_of(node.children[-1])
        if operator == "&":
            return self.build.wrap(POINTER, "0", operand)
        return self.build.part(operand, "0") if operator == "*" else operand

    def value_of_binary_expression(self, node: Node, spaces: int) -> Value:
        left, right = node.children[0], node.children[-1]
        token = node.child_by_field_name("operator")
        operator = token.type if token else ""
        if operator in TESTS:
            return self.build.literal("Boolean")
        if operator == "??":
            return self.build.member(self.value_of(left), NOT_NULL)
        return self._arithmetic(node, operator, left, right)

    def _arithmetic(self, node: Node, operator: str, left: Node, right: Node) -> Value:
        first, second = self.value_of(left), self.value_of(right)
        string = self.build.literal("String")
        if operator == "+" and string in (first, second):
            return string
        if operator not in SHIFTS and first == self._constant():
            declared = self.build.member(second, f"operator {operator}")
            scaled = self.call(declared, node, [left, right])
            return self.build.union([self.build.member(second, OPERAND), scaled])
        results = [self.build.member(first, OPERAND)]
        if operator not in SHIFTS and second != self._constant():
            results.append(self.call(self.build.member(first, WIDEN), node, [right]))
        declared = self.build.member(first, f"operator {operator}")
        return self.build.union([*results, self.call(declared, node, [left, right])])

    def initializer_of(self, node: Node) -> Node | None:
        """What follows the `=` of a declarator or a parameter."""
        return node.children[-1] if child_of_type(node, "=") else None
