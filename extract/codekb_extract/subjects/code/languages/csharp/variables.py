"""Local variables, and the names that a deconstruction declares."""

from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.csharp.syntax import child_of_type, field, name_of
from codekb_extract.subjects.code.scopes import LazyType, LazyValue, Parts


def bind_local(
    reader: Language, name: Node, value: LazyValue, type_: LazyType = None, start: int = 0
) -> None:
    """Declare a variable, which takes effect at `start` or else after its name."""
    reader.ignored.add(name.id)
    if name.type != "identifier" or reader.text(name) == "_":
        return
    end = reader.certain_until(name)
    binding = reader.bind(name_of(reader, name), start or name.end_byte, value, type_, end=end)
    if reader.scope.holds_members and reader.scope.owner.role == "type":
        # It was declared in a field's initialiser, and ends with that.
        binding.end, binding.is_narrowing = reader.data.find(b";", name.end_byte), True


def bind_target(reader: Language, target: Node, value: LazyValue, start: int) -> None:
    """Bind the names that `var x`, `var (x, y)` or `(T x, var y)` declares."""
    if target.type == "declaration_expression":
        bind_designation(reader, target.children[-1], value, target.children[0], start)
    elif target.type == "tuple_expression":
        for position, item in enumerate(reader.children(target)):
            bind_target(reader, item.children[-1], partial(reader.item_at, value, position), start)


def bind_designation(
    reader: Language, name: Node, value: LazyValue, type_: Node | None, start: int
) -> None:
    """Bind what follows a type or `var`: a name, or names in parentheses."""
    if name.type != "parenthesized_variable_designation":
        bind_local(reader, name, value, type_, start)
        return
    for position, item in enumerate(reader.children(name)):
        bind_designation(reader, item, partial(reader.item_at, value, position), None, start)


class Variables:
    def __init__(self, reader: Language) -> None:
        self._reader = reader

    def declare_variables(self, node: Node, parts: Parts, variant: str) -> None:
        scope = self._reader.scope
        if scope.holds_members and scope.owner.role != "namespace":
            return  # They are fields.
        for declarator in node.named_children[1:]:
            if name := field(declarator, "name"):
                value = declarator.children[-1] if child_of_type(declarator, "=") else None
                bind_local(self._reader, name, value, node.children[0])

    def declare_out_variable(self, node: Node, parts: Parts, variant: str) -> None:
        bind_target(self._reader, node, partial(self._reader.expected, node), node.end_byte)
