"""Variables and object literals."""

import re
from functools import partial

from tree_sitter import Node

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.code.expressions import Type, Value
from codekb_extract.subjects.code.languages.typescript.merging import TypeScriptMerging
from codekb_extract.subjects.code.languages.typescript.syntax import (
    NOTHING,
    PRIMITIVES,
    WRAPPERS,
    assigned,
    field,
    function_in,
    inner,
)
from codekb_extract.subjects.code.languages.typescript.variables import Typing
from codekb_extract.subjects.code.scopes import Binding, Declaration, LazyValue, Parts, Scope
from codekb_extract.subjects.code.tables import ANY, VALUE

# Where an object is kept, so that its data can be read again. Elsewhere only its methods matter.
KEEPERS = {
    *("variable_declarator", "public_field_definition", "assignment_expression"),
    *("return_statement", "arrow_function", "export_statement"),
}
SIGN_OF_FUNCTION = re.compile(rb"[(>]")
"""Every function has parentheses or an arrow, and most objects of data have neither."""


class TypeScriptObjects(TypeScriptMerging):
    def __init__(self, source: Source, facts: Facts, root: Node) -> None:
        super().__init__(source, facts, root)
        self.unset: dict[Binding, list[LazyValue]] = {}
        """What is assigned to each local variable that starts with no type and no value."""
        self.holders: dict[int, Declaration] = {}
        """The symbol that is given a value, by the id of that value's node."""
        self._kept: set[int] = set()
        self._references: list[Declaration] = []

    def declare_variable(self, node: Node, parts: Parts, variant: str) -> None:
        target, value = field(node, "name"), field(node, "value")
        if target is None:
            return
        held, is_member = assigned(value), self.scope.holds_members
        if target.type == "identifier" and held:
            if function_in(held) and (is_member or variant != "let" or self._is_set_once(target)):
                self.holders[held.id] = self.define_function(self.text(target), node, held)
                return
            if held.type == "class":
                self.holders[held.id] = self.define_class(self.text(target), node, held)
                return
        typing = self.typing(node, value)
        if is_member:
            self._define_variables(
                node, target, typing, "constant" if variant == "const" else "variable"
            )
        else:
            scope = (self.scope.function() or self.scopes[0]) if variant == "var" else self.scope
            self._bind_variables(target, typing, scope)

    def _is_set_once(self, name: Node) -> bool:
        """Whether nothing in its scope looks like a second assignment to a local `let`."""
        word = re.escape(self.data[name.start_byte : name.end_byte])
        assignment = re.compile(rb"%b(?<![\w$.]%b)\s*[|&?]*=(?![=>])" % (word, word))
        return not assignment.search(self.data, name.end_byte, self.scope.end)

    def _define_variables(self, node: Node, target: Node, typing: Typing, kind: str) -> None:
        if target.type == "identifier":
            variable = self.define(kind, self.text(target), node, {})
            variable.type, variable.values = typing.type, [typing.value]
            if held := assigned(field(node, "value")):
                self.holders[held.id] = variable
            return
        for name, part in self.unpack(target, partial(self.typed_value, typing)):
            self.ignored.add(name.id)
            variable = self.define(kind, self.text(name), node, {})
            variable.start, variable.end, variable.values = *name.byte_range, [part]

    def _bind_variables(self, target: Node, typing: Typing, scope: Scope) -> None:
        if target.type != "identifier":
            self.bind_pattern(target, partial(self.typed_value, typing), scope)
            self.note_unpacked(target, typing.value)
            return
        type_, value = typing
        binding = self.bind_name(target, value, type_, scope)
        if type_ is None and (value is None or (isinstance(value, Node) and value.type in NOTHING)):
            binding.value = partial(self.any_of, self.unset.setdefault(binding, []))

    def declare_object(self, node: Node, parts: Parts, variant: str) -> None:
        is_kept = node.named_child_count > 0 and (node.id in self._kept or self._is_kept(node))
        if is_kept or self._has_methods(node):
            self.open_shape(node)
        for member in node.named_children if is_kept else ():
            if member.type == "shorthand_property_identifier":
                self._add_reference(self.text(member), member)
            elif member.type == "pair":
                self._add_pair(member)

    def _has_methods(self, node: Node) -> bool:
        if not SIGN_OF_FUNCTION.search(self.data, node.start_byte, node.end_byte):
            return False
        for member in node.named_children:
            if member.type == "method_definition" or function_in(field(member, "value")):
                return True
        return False

    @staticmethod
    def _is_kept(node: Node) -> bool:
        parent = node.parent
        while parent and parent.type in WRAPPERS:
            parent = parent.parent
        return parent is not None and parent.type in KEEPERS

    def value_of_object(self, node: Node, spaces: int) -> Value:
        """A spread brings its members along, unless a method might replace one of them."""
        members = node.named_children
        spreads = [member.children[-1] for member in members if member.type == "spread_element"]
        shape = self.value_of_class(node, spaces)
        if not spreads or self._has_methods(node):
            return shape
        return self.build.union([shape, self.any_of(spreads)])

    def _add_pair(self, pair: Node) -> None:
        key, value = field(pair, "key"), field(pair, "value")
        if key is None or value is None or value.type in PRIMITIVES or function_in(value):
            return
        if value.type == "identifier":
            self._add_reference(self.name_of(key), value)
        elif specifier := self.specifier(value, b"require"):
            alias = self.declare(self.name_of(key), "alias", pair)
            alias.target = self.build.module(specifier, "default")
        else:
            self._kept.add(value.id)
            self.add_value(self.name_of(key), pair)

    def _add_reference(self, name: str, value: Node) -> None:
        member = self.declare(name, "value", value)
        self._references.append(member)
        self.publish(member)

    def declare_function_pair(self, node: Node, parts: Parts, variant: str) -> None:
        key, function = field(node, "key"), field(node, "value")
        if key and function:
            self.define_function(self.name_of(key), node, function, receiver=self.scope.owner)

    def declarations_of(self, node: Node) -> list[Declaration]:
        """What a bare name means, where this file declares it."""
        name = self.text(node)
        found = self.find(name, node.start_byte, ANY)
        if isinstance(found, list):
            return [binding.declaration for binding in found if binding.declaration]
        return [d for d in self.named.get((found, name), ()) if d.placement != "none"]

    def type_of_generic_type(self, node: Node) -> Type:
        """`ReturnType<typeof make>`, where this file shows what `make` returns."""
        if not self.data.startswith(b"ReturnType<", node.start_byte):
            return super().type_of_generic_type(node)
        name = inner(node.children[-1])
        while name and name.type in ("type_query", "instantiation_expression"):
            name = inner(name)
        found = self.declarations_of(name) if name and name.type == "identifier" else []
        results = (part for d in found if d.role == "function" for part in self._result(d))
        # Nothing here fills the function's own type parameters.
        return tuple((at, path, None) for at, path, _ in results)

    def _result(self, function: Declaration) -> Type:
        if function.type or function.scope is None:
            return self.type_of(function.type)
        return tuple(part for value in function.scope.returns for part in self._created(value))

    def _created(self, value: LazyValue) -> Type:
        """The type of an object literal or a `new`, or of a local variable that starts as one."""
        node = value if isinstance(value, Node) else None
        while node and node.type == "parenthesized_expression":
            node = inner(node)
        if node and node.type == "identifier":
            found = self.find(self.text(node), node.start_byte, VALUE)
            if not isinstance(found, list):
                return ()
            if found[0].type:
                return self.type_of(found[0].type)
            node = found[0].value if isinstance(found[0].value, Node) else None
        if node and node.type == "new_expression" and (class_ := field(node, "constructor")):
            return self.applied_type(class_, field(node, "type_arguments"))
        shape = self.shapes.get(node.id) if node else None
        return (("", self.path_to(shape), None),) if shape else ()

    def finish(self) -> None:
        """A member such as `{ save }` is another name for a declaration, or holds a variable."""
        super().finish()
        for member in self._references:
            if self.declarations_of(member.node):
                member.role, member.spaces = "alias", ANY
                member.target = partial(self.path, [self.text(member.node)], member.node, ANY)
            else:
                member.values.append(member.node)
