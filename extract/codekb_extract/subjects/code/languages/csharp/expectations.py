"""The type that the code around an expression wants of it, and what an initializer fills."""

from tree_sitter import Node

from codekb_extract.subjects.code.expressions import Value, place
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.csharp.calls import operator_call
from codekb_extract.subjects.code.languages.csharp.library import INDEXER
from codekb_extract.subjects.code.languages.csharp.syntax import (
    child_of_type,
    field,
    has_modifier,
    name_of,
)
from codekb_extract.subjects.code.scopes import Parts
from codekb_extract.subjects.code.tables import CALL, VALUE

# Nodes that want of a child whatever is wanted of themselves.
PASS_EXPECTATION = {
    "conditional_expression", "parenthesized_expression", "switch_expression",
    "switch_expression_arm", "collection_element", "expression_element",
}  # fmt: skip
RETURNS = {"return_statement", "arrow_expression_clause", "lambda_expression", "yield_statement"}


class Expectations:
    def __init__(self, reader: Language) -> None:
        self._reader, self._build = reader, reader.build

    def expected(self, node: Node) -> Value:
        reader, parent = self._reader, node.parent
        if parent is None:
            return None
        kind, holder = parent.type, parent.parent
        if kind in PASS_EXPECTATION:
            return self.expected(parent)
        if kind in RETURNS:
            return self._result(parent)
        if kind == "variable_declarator" and holder:
            return reader.instance_of(field(holder, "type"))
        if kind in ("property_declaration", "parameter", "cast_expression"):
            return reader.instance_of(field(parent, "type"))
        is_listed = holder is not None and holder.type == "initializer_expression"
        if kind == "with_initializer" or (kind == "assignment_expression" and is_listed):
            return self._setting(parent)
        if kind in ("assignment_expression", "binary_expression"):
            return reader.value_of(parent.children[0]) if parent.children[0] != node else None
        if kind == "collection_expression":
            return reader.element_of(lambda: self.expected(parent))
        if kind == "initializer_expression" and holder and is_listed:
            # A key or a value in `{ { key, value } }`.
            pair = reader.element_of(lambda: self._initialised(holder))
            return self._build.part(pair, place(reader.children(parent).index(node)))
        if kind == "initializer_expression":
            return reader.element_of(lambda: self._initialised(parent))
        if kind in ("throw_statement", "throw_expression"):
            return self._build.literal("Exception")
        if kind == "argument" and child_of_type(parent, "ref", "out"):
            return self._build.part(reader.expected_argument(parent), "0")
        return reader.expected_argument(node) if kind == "argument" else None

    def _result(self, statement: Node) -> Value:
        """A value of the type that a `return`, a `yield` or an expression body must give."""
        reader = self._reader
        function = reader.functions.get(statement.id)
        function = function or reader.scope_at(statement.start_byte).function()
        if function is None:
            return None
        if function.owner.scope is function:
            result = reader.instance_of(function.owner.type)
        else:
            result = self._build.result(self.expected(function.node))
        if statement.type == "yield_statement" or has_modifier(reader, function.node, "async"):
            return self._build.part(result, "0")
        return result

    def read_setting(self, node: Node, parts: Parts, variant: str) -> None:
        """`Name = value` in an initializer, where the name is a member of what is initialised."""
        name = parts["name"][0]
        self._reader.mention(self._setting(node), name_of(self._reader, name), name)

    def _setting(self, setting: Node) -> Value:
        """What `Name = value` or `[key] = value` sets."""
        reader, holder, target = self._reader, setting.parent, setting.children[0]
        if holder is None:
            return None
        is_copy = holder.type == "with_expression"
        owner = reader.value_of(holder) if is_copy else self._initialised(holder)
        if target.type == "identifier":
            return self._build.member(owner, name_of(reader, target), VALUE)
        indexer = self._build.member(owner, INDEXER, CALL)
        return operator_call(reader, indexer, target, reader.children(target))

    def _initialised(self, initializer: Node) -> Value:
        """The object or array that a list in braces fills."""
        parent = initializer.parent
        if parent and parent.type in ("object_creation_expression", "array_creation_expression"):
            return self._reader.value_of(parent)
        is_untyped = parent and parent.type.endswith("object_creation_expression")
        return self.expected(parent if parent and is_untyped else initializer)
