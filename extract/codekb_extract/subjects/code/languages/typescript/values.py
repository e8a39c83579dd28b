"""What TypeScript's expressions stand for, and what the code around one expects of it."""

from tree_sitter import Node

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.code.calls import Site
from codekb_extract.subjects.code.expressions import Value, place
from codekb_extract.subjects.code.languages.typescript.syntax import (
    OPERATIONS,
    field,
    has_type,
    inner,
    last_operand,
)
from codekb_extract.subjects.code.languages.typescript.types import TUPLE_ITEMS, TypeScriptTypes
from codekb_extract.subjects.code.scopes import Declaration, LazyValue, Parts
from codekb_extract.subjects.code.tables import CALL, INSTANCE, STATIC, VALUE

ALTERNATIVES = {"||", "??"}
CALLEE_WRAPPERS = {"non_null_expression", "parenthesized_expression"}
INDIRECT_CALLEES = {*CALLEE_WRAPPERS, *OPERATIONS, "super"}
MAX_ITEMS = 4
"""How many items of an array literal are looked at to find its type."""


class TypeScriptValues(TypeScriptTypes):
    def __init__(self, source: Source, facts: Facts, root: Node) -> None:
        super().__init__(source, facts, root)
        self._name_values: dict[tuple[Declaration, str, int, bool], Value] = {}
        """The results of `_declared_value`, since a file uses few names many times."""

    def value_of_identifier(self, node: Node, spaces: int) -> Value:
        # A type and a value may share a name, and an expression never means the type.
        name, spaces = self.text(node), CALL if spaces == CALL else VALUE
        if self.is_commonjs and name == "exports" and node.type == "identifier":
            return self._exports()
        found = self.find(name, node.start_byte, spaces)
        if not isinstance(found, list):
            key = found, name, spaces, False
        elif found[0].declaration is not None:
            key = found[0].declaration, name, spaces, True
        else:
            return self.bound_value(found[0])
        if key not in self._name_values:
            self._name_values[key] = self._declared_value(*key)
        return self._name_values[key]

    value_of_shorthand_property_identifier = value_of_identifier

    def _declared_value(self, found: Declaration, name: str, spaces: int, is_bound: bool) -> Value:
        """`found` is what the name is bound to, or else where the search for it starts."""
        if is_bound and found in self.required:
            return self.required_value(name, self.path_to(found), spaces)
        if is_bound:
            path = self.path_to(found, (), spaces)
        elif self.is_global(name, found):
            path = self.global_path([name], spaces)
        else:
            path = self.build.path("scope", found.number, None, (name,), spaces)
        return self.name_step(name, path, spaces)

    def _exports(self) -> Value:
        return self.name_step("exports", self.path_to(self.file), VALUE)

    def name_step(self, name: str, path: int, spaces: int) -> Value:
        return self.build.step("name", None, name, path, None, spaces)

    def required_value(self, name: str, module: int, spaces: int) -> Value:
        exported = self.name_step(name, self.build.extend(module, ["default"], spaces), spaces)
        if spaces == CALL:
            return exported
        return self.build.union([exported, self.name_step(name, module, spaces)])

    def value_of_this(self, node: Node, spaces: int) -> Value:
        found = self.find("this", node.start_byte, VALUE)
        return self.bound_value(found[0]) if isinstance(found, list) else None

    def value_of_super(self, node: Node, spaces: int) -> Value:
        return self.self_value(self.enclosing_type(node), "super")

    def value_of_member_expression(self, node: Node, spaces: int) -> Value:
        # In `typeof a.b.c`, the grammar gives `b` as the field `property` of the whole.
        receiver, name = field(node, "object"), node.child(node.child_count - 1)
        if name is None:
            return None
        text = self.text(name)
        if text in self.narrowed_members and spaces != CALL:
            found = self.find(self.text(node), node.start_byte, VALUE)
            if isinstance(found, list):
                return self.bound_value(found[0])
        return self._declared_member(node, receiver, text, spaces)

    def _declared_member(self, node: Node, receiver: Node | None, name: str, spaces: int) -> Value:
        if self.is_commonjs and name == "exports" and self.text(node) == "module.exports":
            return self._exports()
        if name == "prototype":
            return self.build.result(self.value_of(receiver))
        if name == "constructor":
            return self.value_of(receiver)
        spaces = (CALL if spaces == CALL else VALUE) | self._side(receiver)
        return self.build.member(self.value_of(receiver), name, spaces)

    def _side(self, receiver: Node | None) -> int:
        """STATIC for what is a class though its value is that of an instance, else both sides."""
        if receiver is None:
            return INSTANCE
        if self.static_receivers and receiver.type in ("this", "super"):
            found = self.find("this", receiver.start_byte, VALUE)
            if isinstance(found, list) and found[0] in self.static_receivers:
                return STATIC
        is_class = self.data.endswith(b".constructor", 0, receiver.end_byte)
        return STATIC if is_class else INSTANCE | STATIC

    def value_of_subscript_expression(self, node: Node, spaces: int) -> Value:
        receiver, index = self.value_of(field(node, "object")), field(node, "index")
        if receiver is None or index is None:
            return None
        if index.type == "number" and self.text(index).isdecimal():
            return self.item(receiver, int(self.text(index)[:9]))
        keys = ["[]"]
        if index.type == "string":
            keys.append(self.name_of(index))
        elif index.type == "identifier" and self._is_declared(index):
            keys.append(f"[{self.text(index)}]")  # A member whose key is a constant symbol.
        spaces = VALUE | self._side(field(node, "object"))
        return self.build.union([self.build.member(receiver, key, spaces) for key in keys])

    def _is_declared(self, name: Node) -> bool:
        found = self.find(self.text(name), name.start_byte, VALUE)
        return isinstance(found, Declaration) or found[0].declaration is not None

    def item(self, receiver: Value, position: int) -> Value:
        return self.build.member(receiver, str(position) if position < TUPLE_ITEMS else "[]")

    def element(self, iterable: LazyValue, iterator: str = "[Symbol.iterator]") -> Value:
        return self.build.part(self.build.invoke(self.value_of(iterable), iterator), "0")

    def awaited(self, value: Value) -> Value:
        """What a promise holds. Anything else stays as it is."""
        return self.build.union([self.build.member(value, "[awaited]"), value])

    def value_of_non_null_expression(self, node: Node, spaces: int) -> Value:
        return self.value_of(last_operand(node.children[0]), spaces)

    def value_of_await_expression(self, node: Node, spaces: int) -> Value:
        return self.awaited(self.value_of(inner(node)))

    def value_of_call_expression(self, node: Node, spaces: int) -> Value:
        if self.loads_modules and (module := self.specifier(node, b"require")):
            return self.required_value(module, self.build.module(module), spaces)
        if self.loads_modules and (module := self.specifier(node, b"import")):
            return self.build.wrap(
                "Promise", "0", self.name_step(module, self.build.module(module), VALUE)
            )
        result = self.default_value(node, spaces)
        return self.awaited(result) if has_type(node.child(0), "await_expression") else result

    def value_of_new_expression(self, node: Node, spaces: int) -> Value:
        created, arguments = field(node, "constructor"), field(node, "type_arguments")
        if created and arguments and (type_ := self.applied_type(created, arguments)):
            return self.build.typed(type_)
        return self.default_value(node, spaces)

    def value_of_as_expression(self, node: Node, spaces: int) -> Value:
        value, type_ = inner(node), node.children[-1]
        if type_.type != "const":
            return self.annotated(type_)
        if value is None or value.type != "array":
            return self.value_of(value)
        items = enumerate(map(self.value_of, self.children(value)[:TUPLE_ITEMS]))
        return self.build.union([self.build.wrap("Tuple", place(n), item) for n, item in items])

    def value_of_type_assertion(self, node: Node, spaces: int) -> Value:
        return self.annotated(inner(node.children[0]))

    def value_of_array(self, node: Node, spaces: int) -> Value:
        return self.build.wrap("Array", "0", self.any_of(self.children(node)[:MAX_ITEMS]))

    def value_of_spread_element(self, node: Node, spaces: int) -> Value:
        return self.element(inner(node))

    def value_of_class(self, node: Node, spaces: int) -> Value:
        shape = self.shapes.get(node.id)
        return self.shape_value(shape) if shape else None

    def shape_value(self, shape: Declaration) -> Value:
        return self.build.typed((("", self.path_to(shape), None),))

    def value_of_ternary_expression(self, node: Node, spaces: int) -> Value:
        return self.any_of([field(node, "consequence"), field(node, "alternative")])

    def value_of_binary_expression(self, node: Node, spaces: int) -> Value:
        operator = field(node, "operator")
        if has_type(operator, *ALTERNATIVES):
            return self.any_of([field(node, "left"), field(node, "right")])
        return self.value_of(field(node, "right")) if has_type(operator, "&&") else None

    def value_of_assignment_expression(self, node: Node, spaces: int) -> Value:
        return self.value_of(field(node, "right"))

    def value_of_augmented_assignment_expression(self, node: Node, spaces: int) -> Value:
        return self.value_of(field(node, "left"))

    def value_of_sequence_expression(self, node: Node, spaces: int) -> Value:
        return self.value_of(node.children[-1], spaces)

    def callee_name(self, node: Node) -> Node | None:
        kind = node.type
        if kind == "member_expression":
            return node.child(node.child_count - 1)
        return node if kind in self.identifiers else None

    def _read_site(self, node: Node, parts: Parts, variant: str) -> Site:
        callee, argument_list = parts["callee"][0], field(node, "arguments")
        type_list = field(node, "type_arguments") if node.child_count > 2 else None
        if callee.type not in INDIRECT_CALLEES:
            return self.written_call(callee, argument_list, type_list)
        callee = last_operand(callee)
        while callee.type in CALLEE_WRAPPERS and inner(callee):
            callee = inner(callee) or callee
        self.ignored.add(callee.id)
        if callee.type != "super":
            return self.written_call(callee, argument_list, type_list)
        constructor = self.build.member(self.value_of(callee), "constructor", CALL)
        arguments = [*map(self.argument, self.children(argument_list))]
        return self.add_call(constructor, "super", callee, arguments)

    def read_property(self, node: Node, parts: Parts, variant: str) -> None:
        if node.id in self.ignored or not (name := node.child(node.child_count - 1)):
            return
        # A member that a test has narrowed is still a mention of its declaration.
        if (text := self.text(name)) in self.narrowed_members:
            value = self._declared_member(node, field(node, "object"), text, VALUE)
        else:
            value = self.value_of(field(node, "object") if text == "prototype" else node)
        self.mention_member(node, value, text, name)

    def read_call(self, node: Node, parts: Parts, variant: str) -> None:
        if self.loads_modules and (
            module := self.specifier(node, b"require") or self.specifier(node, b"import")
        ):
            self.add_import(self.build.module(module), node)
        else:
            self.site(node)

    def read_tag(self, node: Node, parts: Parts, variant: str) -> None:
        """`<Button />` calls its component. A name in lower case is the browser's own."""
        name = node.children[-1] if node.type == "member_expression" else node
        text = self.text(name)
        if name != node or (text[:1].isupper() and text.isidentifier()):
            self.ignored.add(node.id)
            self.written_call(node, None)
