"""The types that JavaScript's comments give to its declarations."""

import re
from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.expressions import Type, Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.typescript.jsdoc_types import lazy_type, parse_type
from codekb_extract.subjects.code.languages.typescript.syntax import STATEMENTS, inner, statement_of
from codekb_extract.subjects.code.scopes import Declaration, LazyType, Scope

BRACED = r"\{((?:[^{}]|\{[^{}]*\})*)\}"
TAG = re.compile(rf"@(param|prop|property|returns?|type)\s*{BRACED}(?: +\[?([\w$.]+))?")
KEYS = {"type": "@type", "return": "@returns", "returns": "@returns"}
EXTENDS = re.compile(r"@(?:extends|augments)\s*\{?([\w$.]+<.*>)")
TEMPLATE = re.compile(rf"@template\s+(?:{BRACED}\s*)?\[?([\w$]+(?:, *[\w$]+)*)")
CAST = re.compile(rf"/\*\*[\s*]*@type\s*{BRACED}\s*\*/\s*")
MAX_CAST_GAP = 40
"""How many bytes of white space may lie between a cast's comment and its parentheses."""

Tags = dict[str, LazyType]
"""The types in a comment: by parameter or property, and under `@returns` and `@type`."""


def is_jsdoc(reader: Language, comment: Node) -> bool:
    return reader.data.startswith(b"/**", comment.start_byte)


def jsdoc_above(reader: Language, node: Node) -> Node | None:
    """The `/** */` comment above a node, past any directives to linters."""
    above = node.prev_sibling
    while above and above.type == "comment":
        if is_jsdoc(reader, above):
            return above
        above = above.prev_sibling
    return None


def read_tags(reader: Language, text: str, node: Node) -> Tags:
    return {
        KEYS.get(tag, name): lazy_type(reader, written, node)
        for tag, written, name in TAG.findall(text)
    }


def add_templates(reader: Language, text: str) -> None:
    """Give the current scope the type parameters of a comment."""
    node = reader.scope.node
    for bound, names in TEMPLATE.findall(text):
        for position, name in enumerate(names.split(",")):
            parameter = reader.add_type_parameter(name.strip(), node)
            if position == 0:
                reader.add_base(parameter, lazy_type(reader, bound, node), "delegates", node)


def add_members(reader: Language, owner: Declaration, members: Tags) -> None:
    for name, type_ in members.items():
        if type_ and name.isidentifier():
            reader.declare(name, "value", owner.node, parent=owner).type = type_


class JsDoc:
    """Finds the comment of a declaration. In TypeScript, comments give no types."""

    def __init__(self, reader: Language, is_typed: bool) -> None:
        self._reader, self._is_typed = reader, is_typed
        self.has_types = not is_typed and b"@type" in reader.data
        """Whether the file has any `@type` or `@typedef`."""
        self._documented: set[int] = set()
        """The ids of all nodes that may have a comment. Looking above each would be slow."""

    def note_comments(self, comments: list[Node]) -> None:
        for comment in () if self._is_typed else comments:
            pending = self._below(comment) if is_jsdoc(self._reader, comment) else []
            while pending:
                node = pending.pop()
                self._documented.add(node.id)
                pending += node.named_children if node.type in STATEMENTS else ()

    def _below(self, comment: Node) -> list[Node]:
        below = comment.next_sibling
        while below and below.type == "comment" and not is_jsdoc(self._reader, below):
            below = below.next_sibling
        return [below] if below else []

    def text(self, node: Node) -> str:
        """A declaration's comment, unless that defines types of its own."""
        if node.id not in self._documented:
            return ""
        comment = jsdoc_above(self._reader, statement_of(node))
        text = self._reader.text(comment) if comment else ""
        return "" if "@typedef" in text or "@callback" in text else text

    def declared_type(self, node: Node) -> LazyType:
        """The `@type` of a declaration."""
        if node.id not in self._documented:
            return None
        return read_tags(self._reader, self.text(node), node).get("@type")

    def base_arguments(self, class_: Node) -> Type:
        """The type arguments that `@extends Base<T>` gives a class's base."""
        match = EXTENDS.search(self.text(class_))
        base = parse_type(self._reader, match[1], class_) if match else ()
        return tuple(part for part in base if part[0])

    def cast(self, node: Node) -> LazyType:
        """The `/** @type {T} */` right before parentheses or a parameter."""
        if not self.has_types:
            return None
        data, end = self._reader.data, node.start_byte
        if not data[max(0, end - MAX_CAST_GAP) : end].rstrip().endswith(b"*/"):
            return None
        match = CAST.fullmatch(data[data.rfind(b"/*", 0, end) : end].decode(errors="replace"))
        return lazy_type(self._reader, match[1], node) if match else None

    def value_of_parenthesized_expression(self, node: Node, spaces: int) -> Value:
        reader = self._reader
        type_ = reader.type_of(self.cast(node)) if self.has_types else ()
        return reader.build.typed(type_) if type_ else reader.value_of(inner(node), spaces)

    def type_function(self, scope: Scope) -> None:
        """Give the function just opened the type parameters and the types of its comment."""
        text = self.text(scope.node)
        if not text:
            return
        add_templates(self._reader, text)
        tags = read_tags(self._reader, text, scope.node)
        names = [name for name in tags if "." not in name and not name.startswith("@")]
        for position, binding in enumerate(scope.parameters):
            # A pattern has no name, and goes by the one at its position.
            name = binding.name or "".join(names[position : position + 1])
            binding.type = binding.type or tags.get(name) or self._options(name, tags, scope.node)
        if scope.owner.scope is scope:
            is_getter = scope.owner.kind == "property"
            scope.owner.type = tags.get("@returns") or (tags.get("@type") if is_getter else None)

    def _options(self, name: str, tags: Tags, node: Node) -> LazyType:
        """The type that `@param {T} name.member` tags spell out."""
        prefix = f"{name}."
        members = {k.removeprefix(prefix): t for k, t in tags.items() if k.startswith(prefix)}
        if not members:
            return None
        shape = self._reader.declare_nameless(node)
        add_members(self._reader, shape, members)
        return partial(self._reader.exact_type, shape)
