"""The calls of C and C++, and what is written like a call and is none."""

from collections.abc import Sequence

from tree_sitter import Node

from codekb_extract.subjects.code.calls import Site
from codekb_extract.subjects.code.expressions import Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.cpp.overloads import spaces_for
from codekb_extract.subjects.code.languages.cpp.syntax import qualified
from codekb_extract.subjects.code.languages.cpp.types import BUILT_IN, Types
from codekb_extract.subjects.code.scopes import Declaration, Parts
from codekb_extract.subjects.code.tables import CALL, TYPE, VALUE

CASTS = frozenset({"static_cast", "dynamic_cast", "reinterpret_cast", "const_cast"})
PASSING = frozenset({"std::move", "std::forward"})
MAKERS = {"std::make_unique": "unique_ptr", "std::make_shared": "shared_ptr"}
NAMES = frozenset({
    "identifier", "qualified_identifier", "template_function", "type_identifier", "template_type",
    "field_identifier", "template_method",
})  # fmt: skip
ARGUMENT_LISTS = ("argument_list", "initializer_list")


class Calls:
    def __init__(self, reader: Language, types: Types) -> None:
        self._reader, self._types = reader, types

    def site(self, node: Node, parts: Parts, variant: str) -> Site | None:
        reader, head = self._reader, parts["callee"][0]
        if "arguments" in parts:
            given: Node | None = parts["arguments"][0]
        else:
            given = last if (last := node.children[-1]).type in ARGUMENT_LISTS else None
        if variant == "new" and not self._constructs(node, head):
            reader.type_of(head)
            return None
        while head.type == "parenthesized_expression" and (inner := reader.inner(head)):
            head = inner
            reader.ignored.add(head.id)
        member = reader.members.get(head.id)
        written = member["name"][0] if member else head
        names, _, type_list = qualified(written) if member or head.type in NAMES else ([], 0, None)
        name = reader.text(names[-1]) if names else None
        if head.type in ("primitive_type", "sized_type_specifier") or (
            not member and (name in CASTS or name in BUILT_IN)
        ):
            return None
        arguments = [(None, argument) for argument in reader.children(given)]
        if name and not member and len(names) == 1:
            found = reader.find(name, head.start_byte, TYPE | VALUE | CALL)
            if variant == "initializer":
                return self._initializer(head, name, arguments)
            if not isinstance(found, Declaration):
                if found[0].slot:  # It makes an object of a template's parameter.
                    return None
                if not found[0].declaration:
                    return reader.add_call(
                        reader.value_of(head), None, head, arguments, is_indirect=True
                    )
            elif reader.overloads and not variant:
                self._search_by_arguments(name, head, [value for _, value in arguments])
        wanted = spaces_for(reader, [value for _, value in arguments]) if reader.overloads else 0
        callee = reader.value_of(head, CALL | wanted)
        if not (name and names):
            return reader.add_call(callee, None, head, arguments, is_indirect=True)
        types = [*map(reader.type_of, reader.children(type_list))]
        if type_list and reader.text_between(head.start_byte, type_list.start_byte) in MAKERS:
            self._make(type_list, arguments)
        return reader.add_call(callee, name, names[-1], arguments, () if variant else types)

    def _search_by_arguments(self, name: str, head: Node, arguments: list[Node]) -> None:
        """A name that no scope has may lie in the namespace of an argument's type."""
        reader, types = self._reader, self._types
        for argument in arguments:
            names: Sequence[str] = ()
            if argument.type == "identifier":
                type_ = types.type_written_for(reader.value_of(argument))
                for _, head_path, _ in (types.pointed_to(type_) or type_)[:1]:
                    names = reader.build.paths[head_path].names
            elif argument.type == "qualified_identifier":
                names = [*map(reader.text, qualified(argument).names)]
            elif (inner := reader.calls.get(argument.id)) and inner[0]["callee"][0].type in NAMES:
                names = [*map(reader.text, qualified(inner[0]["callee"][0]).names)]
            if len(names) > 1 and names[0] != "std":
                path = types.path([*names[:-1], name], head, CALL, is_rooted=False)
                if path is not None:
                    types.add_last_resort(name, path)

    def _constructs(self, node: Node, head: Node) -> bool:
        """`new T[3]` and C's `(T){...}` name no constructor."""
        is_array = node.type == "new_expression" and node.child_by_field_name("declarator")
        return head.type in NAMES and not is_array

    def _initializer(
        self, head: Node, name: str, arguments: list[tuple[None, Node]]
    ) -> Site | None:
        """In `Cart(int size) : size(size)`, the first `size` is the field."""
        reader = self._reader
        owner = reader.enclosing_type(head)
        found = reader.find(name, head.start_byte, TYPE)
        if owner is None or (isinstance(found, list) and found[0].slot):
            return None
        if isinstance(found, list):
            return reader.add_call(reader.value_of(head, TYPE), name, head, arguments)
        return reader.add_call(reader.build.sought(name, owner.number, CALL), name, head, arguments)

    def _make(self, type_list: Node, arguments: list[tuple[None, Node]]) -> None:
        """`std::make_unique<Cart>(3)` is a `new Cart(3)`."""
        reader, descriptor = self._reader, self._reader.inner(type_list)
        made = descriptor and descriptor.child_by_field_name("type")
        if made and made.type in NAMES and (names := qualified(made).names):
            name = reader.text(names[-1])
            reader.add_call(
                reader.value_of(made, CALL), name, names[-1], arguments, is_implied=True
            )

    def value_of_call_expression(self, node: Node, spaces: int) -> Value:
        reader, types = self._reader, self._types
        if node.id not in reader.calls:
            return None
        parts = reader.calls[node.id][0]
        head, site = parts["callee"][0], reader.site(node)
        type_list = qualified(head).arguments if head.type in NAMES else None
        first_type = reader.inner(type_list) if type_list else None
        spelled = reader.text_between(
            head.start_byte, type_list.start_byte if type_list else head.end_byte
        )
        if site is None:
            return types.typed(reader.type_of(first_type if spelled in CASTS else head))
        if spelled in PASSING and len(site.arguments) == 1:
            return reader.value_of(site.arguments[0][1])
        if spelled in MAKERS:
            return types.typed(
                reader.build.library_type(MAKERS[spelled], reader.type_of(first_type))
            )
        if site.name is None and reader.build.step_of(site.callee)[0] == "typed":
            return None  # The resolver would take the call of an object for that of its class.
        return reader.call_result(site)
