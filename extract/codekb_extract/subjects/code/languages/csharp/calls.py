"""Calls and their arguments, and the calls of constructors that name no type."""

from tree_sitter import Node

from codekb_extract.subjects.code.expressions import Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.csharp.library import REFERENCE
from codekb_extract.subjects.code.languages.csharp.syntax import child_of_type, field, name_of
from codekb_extract.subjects.code.scopes import Declaration, LazyValue, Parts

OBJECT_METHODS = {"ToString": "String", "GetType": "Type", "GetHashCode": "Int32"}
"""Their results are known even where their receivers are not."""


def argument(reader: Language, node: Node) -> tuple[str | None, LazyValue]:
    """The value of a `ref` or `out` argument is the whole node, which stands for a reference."""
    if node.type != "argument":
        return None, node
    if node.child_count == 1:
        return None, node.child(0)
    keyword = field(node, "name")
    is_reference = child_of_type(node, "ref", "out")
    return keyword and name_of(reader, keyword), node if is_reference else node.children[-1]


def type_arguments(callee: Node) -> Node | None:
    """The list in `f<T>` or `a.f<T>`, which the grammar makes a part of the name."""
    last = field(callee, "name") or callee
    return last.children[-1] if last.type == "generic_name" else None


def operator_call(reader: Language, callee: Value, at: Node, arguments: list[Node]) -> Value:
    """The result of a call that the source spells with an operator or with brackets."""
    if callee is None:
        return None
    return reader.call_result(reader.add_call(callee, None, at, [*map(reader.argument, arguments)]))


class Calls:
    def __init__(self, reader: Language) -> None:
        self._reader, self._build = reader, reader.build

    def value_of_argument(self, node: Node, spaces: int) -> Value:
        reader, variable = self._reader, node.children[-1]
        # `out var x` takes its type from the call.
        known = None if variable.type == "declaration_expression" else reader.value_of(variable)
        declared = reader.instance_of(field(variable, "type"))
        content = self._build.wrap(REFERENCE, "0", known if declared is None else declared)
        return self._build.union([self._build.literal(REFERENCE), content])

    def value_of_invocation_expression(self, node: Node, spaces: int) -> Value:
        """The only invocation that is no call is `nameof`."""
        if node.id not in self._reader.calls:
            return self._build.literal("String")
        site = self._reader.site(node)
        if site and site.name in OBJECT_METHODS and not (site.arguments and site.name == "GetType"):
            return self._build.literal(OBJECT_METHODS[site.name])
        return self._reader.default_value(node, spaces)

    def read_creation(self, node: Node, parts: Parts, variant: str) -> None:
        """`new(...)`. It has no value of its own, since its type may depend on an overload."""
        # The member with no name is the type itself, where `expected` may end in a property.
        type_ = self._build.member(self._reader.expected(node), "")
        self._construct(type_, "new", node, child_of_type(node, "argument_list"))

    def read_chain(self, node: Node, parts: Parts, variant: str) -> None:
        """`: this(...)`, `: base(...)`, and the arguments that a primary constructor passes on."""
        owner = self._reader.enclosing_type(node)
        keyword = node.parent and child_of_type(node.parent, "this", "base")
        if owner is None:
            return
        if keyword and keyword.type == "this":
            self._construct(
                self._build.typed(self._reader.exact_type(owner)), "this", keyword, node
            )
        else:
            self._construct(self._base_class(owner), "base", keyword or node, node)

    def _construct(self, type_: Value, name: str, at: Node, arguments: Node | None) -> None:
        reader = self._reader
        reader.add_call(type_, name, at, [*map(reader.argument, reader.children(arguments))])

    def _base_class(self, owner: Declaration) -> Value:
        """The first base that this part of the type names."""
        base = next((base for of, base, _, _ in self._reader.bases if of is owner), None)
        return self._reader.instance_of(base) if isinstance(base, Node) else None
