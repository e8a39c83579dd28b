"""Calls, `new` and JSX tags. `require` and `import()` only look like calls."""

from tree_sitter import Node

from codekb_extract.subjects.code.calls import Site
from codekb_extract.subjects.code.expressions import Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.typescript.libraries import Stores, is_loaded_lazily
from codekb_extract.subjects.code.languages.typescript.names import required_value
from codekb_extract.subjects.code.languages.typescript.syntax import (
    IDENTIFIERS,
    OPERATIONS,
    field,
    has_type,
    inner,
    last_operand,
    specifier,
    string_index,
)
from codekb_extract.subjects.code.languages.typescript.types import applied_type
from codekb_extract.subjects.code.languages.typescript.values import awaited
from codekb_extract.subjects.code.scopes import Parts
from codekb_extract.subjects.code.tables import CALL, INSTANCE, STATIC, VALUE

CALLEE_WRAPPERS = {"non_null_expression", "parenthesized_expression"}
INDIRECT_CALLEES = {*CALLEE_WRAPPERS, *OPERATIONS, "super", "subscript_expression"}


def callee_name(callee: Node) -> Node | None:
    kind = callee.type
    if kind == "member_expression":
        return callee.child(callee.child_count - 1)
    return callee if kind in IDENTIFIERS else None


def read_site(reader: Language, node: Node, callee: Node) -> Site:
    argument_list = field(node, "arguments")
    type_list = field(node, "type_arguments") if node.child_count > 2 else None
    if callee.type not in INDIRECT_CALLEES:
        return reader.written_call(callee, argument_list, type_list)
    callee = last_operand(callee)
    while callee.type in CALLEE_WRAPPERS and (wrapped := inner(callee)):
        callee = wrapped
    reader.ignored.add(callee.id)
    key = string_index(reader, callee)
    if callee.type != "super" and key is None:
        return reader.written_call(callee, argument_list, type_list)
    arguments = [*map(reader.argument, reader.children(argument_list))]
    if key is not None:
        receiver = reader.value_of(field(callee, "object"))
        method = reader.build.member(receiver, key, CALL | INSTANCE | STATIC)
        return reader.add_call(method, key, callee.children[-2], arguments)
    constructor = reader.build.member(reader.value_of(callee), "constructor", CALL)
    return reader.add_call(constructor, "super", callee, arguments)


class Calls:
    def __init__(self, reader: Language, stores: Stores) -> None:
        self._reader, self._build, self._stores = reader, reader.build, stores
        self._loads_modules = b"require(" in reader.data or b"import(" in reader.data
        """Where the file does not, no call needs a look from `specifier`."""

    def read_call(self, node: Node, parts: Parts, variant: str) -> None:
        reader = self._reader
        if self._loads_modules and (
            module := specifier(reader, node, b"require") or specifier(reader, node, b"import")
        ):
            reader.add_import(self._build.module(module), node)
            if node.children[0].type == "import" and is_loaded_lazily(reader, node):
                loaded = self._build.named("default", self._build.module(module, "default"))
                reader.mention(loaded, "default", node)
        else:
            reader.site(node)

    def read_tag(self, node: Node, parts: Parts, variant: str) -> None:
        """`<Button />` calls its component. A name in lower case is the browser's own."""
        text = self._reader.text(node)
        if node.type == "member_expression" or (text[:1].isupper() and text.isidentifier()):
            self._reader.ignored.add(node.id)
            self._reader.written_call(node, None)

    def value_of_call_expression(self, node: Node, spaces: int) -> Value:
        reader, build = self._reader, self._build
        if self._loads_modules and (module := specifier(reader, node, b"require")):
            return required_value(build, module, build.module(module), spaces)
        if self._loads_modules and (module := specifier(reader, node, b"import")):
            return build.wrap("Promise", "0", build.named(module, build.module(module), VALUE))
        result = reader.default_value(node, spaces)
        if (site := reader.sites.get(node.id)) and site.name:
            if (context := self._stores.context(node, site.name)) is not None:
                return context
            stored = self._stores.result(node, site.name)
            result = result if stored is None else build.union([result, stored])
        # The grammar reads `await f<T>()` as a call of `await f`.
        return awaited(build, result) if has_type(node.child(0), "await_expression") else result

    def value_of_new_expression(self, node: Node, spaces: int) -> Value:
        created, arguments = field(node, "constructor"), field(node, "type_arguments")
        if created and arguments and (type_ := applied_type(self._reader, created, arguments)):
            return self._build.typed(type_)
        return self._reader.default_value(node, spaces)
