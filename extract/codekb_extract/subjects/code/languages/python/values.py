"""What Python's annotations and expressions stand for."""

import re
from typing import ClassVar

from tree_sitter import Node

from codekb_extract.subjects.code.calls import Site
from codekb_extract.subjects.code.expressions import Type, Value, generic, place
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.scopes import LazyValue, Parts
from codekb_extract.subjects.code.tables import Key

DOTTED_NAME = re.compile(r"[^\W\d]\w*(?:\.[^\W\d]\w*)*")
CLASS_NAME = re.compile(r"_*[A-Z]\w*?[a-z]\w*")
ANNOTATION_TOKEN = re.compile(rf"{DOTTED_NAME.pattern}|[\[\],|]")
UNIONS = {"Optional", "Union"}
# `await` changes no type here, so what is awaited stands for its result.
FIRST_ARGUMENT = {"Annotated", "Awaitable", "ClassVar", "Final", "InitVar", "Type", "type"}
NO_TYPE = {"Any", "None", "Literal", "Generic", "Protocol", "TypeAlias", "object"}
CAPITALISED_BUILTINS = {"Dict", "List", "Set", "Tuple"}
OPERATORS = {"+": "__add__", "-": "__sub__", "|": "__or__", "&": "__and__", "/": "__truediv__"}
EXIT_STACK_METHODS = {"enter_context", "enter_async_context"}
SPECIAL_CALLS = {"super", "cast", "type", "__new__", "cls", "__class__", *EXIT_STACK_METHODS}
MAX_ITEMS = 8
"""How many items of a literal are looked at to find its type."""


class PythonValues(Language):
    literals: ClassVar = {
        "string": "str",
        "concatenated_string": "str",
    }
    transparent = frozenset({"parenthesized_expression", "await", "type"})
    spreads = frozenset({"list_splat", "dictionary_splat"})
    strings = frozenset({"string"})
    variadic_type = "list"

    def apply(self, name: str, node: Node, arguments: list[Type]) -> Type:
        """The type that `name[arguments]` means, with the special forms of `typing` undone."""
        names = name.split(".")
        last = names[-1]
        if last in UNIONS:
            return sum(arguments, ())
        if last in FIRST_ARGUMENT:
            return arguments[0] if arguments else ()
        if last in NO_TYPE:
            return ()
        if last == "Self":
            return self.self_type(self.enclosing_type(node))
        if last == "Coroutine" and len(arguments) == 3:
            return arguments[2]
        if last == "Callable" and len(arguments) == 2:
            parameters = tuple(part for part in arguments[0] if part[0])
            return self.build.function_type((), arguments[1]) + parameters
        if last in CAPITALISED_BUILTINS and arguments:
            return self.build.library_type(last.lower(), *arguments)
        return self.named_type(names, node, arguments)

    def type_of_identifier(self, node: Node) -> Type:
        name = self.text(node)
        return self.apply(name, node, []) if DOTTED_NAME.fullmatch(name) else ()

    type_of_attribute = type_of_member_type = type_of_dotted_name = type_of_identifier

    def type_of_subscript(self, node: Node) -> Type:
        head, *arguments = self.children(node)
        if node.type == "generic_type":
            arguments = self.children(arguments[0])
        name = self.text(head)
        if name.endswith("Literal") or not DOTTED_NAME.fullmatch(name):
            return ()
        if name.endswith(("tuple", "Tuple")) and arguments and self.text(arguments[-1]) == "...":
            return self.build.library_type("Sequence", self.type_of(arguments[0]))
        arguments = arguments[:1] if name.endswith("Annotated") else arguments
        return self.apply(name, head, [self.type_of(argument) for argument in arguments])

    type_of_generic_type = type_of_subscript

    def type_of_union_type(self, node: Node) -> Type:
        return sum(map(self.type_of, self.children(node)), ())

    type_of_binary_operator = type_of_tuple = type_of_union_type

    def type_of_list(self, node: Node) -> Type:
        return generic(self.build.library_type("tuple"), map(self.type_of, self.children(node)))

    def type_of_string(self, node: Node) -> Type:
        """A forward reference, which the grammar leaves as text."""
        tokens = ANNOTATION_TOKEN.findall(self.text(node))[::-1]

        def arguments() -> list[Type]:
            found: list[Type] = [()]
            while tokens and (token := tokens.pop()) != "]":
                if token == ",":
                    found.append(())
                elif token == "[":
                    found[-1] += self.build.library_type("tuple", *arguments())
                elif token != "|":
                    inner = arguments() if tokens[-1:] == ["["] and tokens.pop() else []
                    found[-1] += self.apply(token, node, inner)
            return found

        return arguments()[0]

    def argument(self, node: Node) -> tuple[str | None, LazyValue]:
        if node.type == "keyword_argument":
            return self.text(node.child(0) or node), node.child_by_field_name("value")
        return None, node

    def callee_name(self, node: Node) -> Node | None:
        if node.id in self.members:
            return node.child_by_field_name("attribute")
        kind = node.type
        if kind == "subscript":
            return self._subscripted_class(node)
        return node if kind == "identifier" else None

    def _subscripted_class(self, node: Node) -> Node | None:
        """The name in `Box[int]`, which only the convention for names tells from a look-up."""
        head = node.child(0)
        name = self.callee_name(head) if head and head.type != "subscript" else None
        return name if name and CLASS_NAME.fullmatch(self.text(name)) else None

    def read_member(self, node: Node, parts: Parts, variant: str) -> None:
        if node.id not in self.ignored and (name := node.child_by_field_name("attribute")):
            self.mention_member(node, self.value_of(node), self.text(name), name)

    def _read_site(self, node: Node, parts: Parts, variant: str) -> Site:
        return self.written_call(parts["callee"][0], node.child_by_field_name("arguments"))

    def element(self, iterable: LazyValue) -> Value:
        return self.build.invoke(self.value_of(iterable), "__iter__", "__next__")

    def entered(self, manager: Node) -> Value:
        value = self.value_of(manager)
        return self.build.union(self.build.invoke(value, m) for m in ("__enter__", "__aenter__"))

    def value_of_call(self, node: Node, spaces: int) -> Value:
        if not (call := self.calls.get(node.id)):
            return None
        site = self._sites.get(node.id)
        if site and site.name and site.name not in SPECIAL_CALLS:
            return self.call_result(site)
        callee = call[0]["callee"][0]
        name_node = self.callee_name(callee)
        name = self.text(name_node) if name_node else None
        arguments = node.child_by_field_name("arguments")
        if name == "super" and callee.type == "identifier":
            return self.self_value(self.enclosing_type(node), "super")
        if name == "cast" and len(given := self.children(arguments)) == 2:
            return self.build.typed(self.type_of(given[0]))
        # The resolver does not tell a class from its instances.
        if name == "type" and len(given := self.children(arguments)) == 1:
            return self.value_of(given[0])
        if name == "__new__" and (given := self.children(arguments)):
            return self.value_of(given[0])
        if name in EXIT_STACK_METHODS and len(given := self.children(arguments)) == 1:
            return self.build.union([self.default_value(node, spaces), self.entered(given[0])])
        if name in ("cls", "__class__"):
            return self.value_of(callee)
        return self.default_value(node, spaces)

    def value_of_subscript(self, node: Node, spaces: int) -> Value:
        container, index = node.child(0) or node, node.child_by_field_name("subscript")
        receiver = self.value_of(container)
        if index is None or index.type == "slice":
            return receiver
        key, name = self.string_key(index), self.callee_name(container)
        if key and name:
            getter, holder = self.build.member(receiver, "__getitem__"), self.text(name)
            item = self.build.step("call", getter, f"{holder}[{key}]")
            self.facts.rows[Key].append((item, holder, key, False))
            return item
        if name and self._subscripted_class(node):
            return receiver
        if index.type == "integer" and len(digits := self.text(index)) == 1:
            return self.item(receiver, int(digits), self.build.invoke(receiver, "__getitem__"))
        return self.build.invoke(receiver, "__getitem__")

    def item(self, receiver: Value, position: int, otherwise: Value) -> Value:
        """One item of a tuple, which its stub names by position, or of any other sequence."""
        return self.build.union([self.build.member(receiver, f"_item{position}"), otherwise])

    def value_of_list(self, node: Node, spaces: int) -> Value:
        return self.build.wrap(node.type, "0", self.any_of(self.children(node)[:MAX_ITEMS]))

    value_of_set = value_of_list

    def value_of_tuple(self, node: Node, spaces: int) -> Value:
        items = enumerate(map(self.value_of, self.children(node)[:MAX_ITEMS]))
        wrapped = [self.build.wrap("tuple", place(n), item) for n, item in items]
        return self.build.union(wrapped or [self.build.literal("tuple")])

    value_of_expression_list = value_of_tuple

    def value_of_dictionary(self, node: Node, spaces: int) -> Value:
        pairs = self.children(node)[:MAX_ITEMS]
        values = [pair.child_by_field_name("value") for pair in pairs]
        return self.build.wrap("dict", "1", self.any_of(values))

    def value_of_dictionary_comprehension(self, node: Node, spaces: int) -> Value:
        pair = self.children(node.child_by_field_name("body"))
        places = [self.build.wrap("dict", place(n), self.value_of(p)) for n, p in enumerate(pair)]
        return self.build.union(places)

    def value_of_list_comprehension(self, node: Node, spaces: int) -> Value:
        container = {"list_comprehension": "list", "set_comprehension": "set"}.get(node.type)
        item = self.value_of(node.child_by_field_name("body"))
        return self.build.wrap(container or "Iterator", "0", item)

    value_of_set_comprehension = value_of_generator_expression = value_of_list_comprehension

    def value_of_conditional_expression(self, node: Node, spaces: int) -> Value:
        operands = self.children(node)
        return self.build.union([self.value_of(operands[0]), self.value_of(operands[-1])])

    value_of_boolean_operator = value_of_conditional_expression

    def value_of_binary_operator(self, node: Node, spaces: int) -> Value:
        operator = node.child_by_field_name("operator")
        method = OPERATORS.get(operator.type) if operator else None
        return self.build.invoke(self.value_of(node.children[0]), method) if method else None

    def value_of_assignment(self, node: Node, spaces: int) -> Value:
        return self.value_of(node.child_by_field_name("right") or node.child_by_field_name("value"))

    value_of_named_expression = value_of_assignment
