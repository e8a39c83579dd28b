"""The types that JavaScript declares in its comments."""

import re
from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.expressions import Type, Value
from codekb_extract.subjects.code.languages.typescript.jsdoc_types import (
    NO_TYPE,
    TypeScriptJsDocTypes,
)
from codekb_extract.subjects.code.languages.typescript.syntax import STATEMENTS, inner, statement_of
from codekb_extract.subjects.code.languages.typescript.types import THIS_POSITION
from codekb_extract.subjects.code.scopes import Declaration, LazyType, Scope
from codekb_extract.subjects.code.tables import TYPE

BRACED = r"\{((?:[^{}]|\{[^{}]*\})*)\}"
TAG = re.compile(rf"@(param|prop|property|returns?|type)\s*{BRACED}(?: +\[?([\w$.]+))?")
KEYS = {"type": "@type", "return": "@returns", "returns": "@returns"}
EXTENDS = re.compile(r"@(?:extends|augments)\s*\{?([\w$.]+<.*>)")
TEMPLATE = re.compile(rf"@template\s+(?:{BRACED}\s*)?\[?([\w$]+(?:, *[\w$]+)*)")
DEFINITION = re.compile(rf"@(?:typedef\s*(?:{BRACED})?|(callback))[\s*]*([\w$]+)")
CAST = re.compile(rf"/\*\*[\s*]*@type\s*{BRACED}\s*\*/\s*")
IMPORTED = r"""\s*import\(["']([^"']+)["']\)([\w$.]*)\s*"""
TYPEDEF = re.compile(rf"@typedef\s*\{{{IMPORTED}\}}\s*([\w$]+)")
IMPORT = re.compile(
    r"""@import\s+(?:(\* as )?([\w$]+),?\s*)?(?:\{([^{}]*)\}\s*)?from\s*["']([^"']+)["']"""
)
MAX_CAST_GAP = 40
"""How many bytes of white space may lie between a cast's comment and its parentheses."""

Tags = dict[str, LazyType]


class TypeScriptJsDoc(TypeScriptJsDocTypes):
    def begin(self) -> None:
        self.has_documented_types = not self.is_typed and b"@type" in self.data
        self._documented: set[int] = set()
        """The ids of all nodes that may have a comment. Looking above each would be slow."""
        for comment in () if self.is_typed else self.comments:
            pending = self._below(comment) if self._is_jsdoc(comment) else []
            while pending:
                node = pending.pop()
                self._documented.add(node.id)
                pending += node.named_children if node.type in STATEMENTS else ()

    def _is_jsdoc(self, comment: Node) -> bool:
        return self.data.startswith(b"/**", comment.start_byte)

    def _below(self, comment: Node) -> list[Node]:
        below = comment.next_sibling
        while below and below.type == "comment" and not self._is_jsdoc(below):
            below = below.next_sibling
        return [below] if below else []

    def jsdoc(self, node: Node) -> Node | None:
        """The `/** */` comment above a node, past any directives to linters."""
        above = node.prev_sibling
        while above and above.type == "comment":
            if self._is_jsdoc(above):
                return above
            above = above.prev_sibling
        return None

    def documentation(self, node: Node) -> str:
        """A declaration's comment in JavaScript, unless that defines types of its own."""
        if node.id not in self._documented:
            return ""
        comment = self.jsdoc(statement_of(node))
        text = self.text(comment) if comment else ""
        return "" if "@typedef" in text or "@callback" in text else text

    def documented(self, node: Node) -> Tags:
        """The types in a declaration's comment: by parameter, `@returns` and `@type`."""
        return self._tags(self.documentation(node), node) if node.id in self._documented else {}

    def documented_arguments(self, class_: Node) -> Type:
        """The type arguments that `@extends Base<T>` gives a class's base."""
        match = EXTENDS.search(self.documentation(class_))
        base = self.documented_type(match[1], class_) if match else ()
        return tuple(part for part in base if part[0])

    def _tags(self, text: str, node: Node) -> Tags:
        return {
            KEYS.get(tag, name): self._lazy(written, node)
            for tag, written, name in TAG.findall(text)
        }

    def _lazy(self, written: str, node: Node) -> LazyType:
        is_type = written and written.strip() not in NO_TYPE
        return partial(self.documented_type, written, node) if is_type else None

    def cast(self, node: Node) -> LazyType:
        """The `/** @type {T} */` right before parentheses or a parameter."""
        if not self.has_documented_types:
            return None
        end = node.start_byte
        if not self.data[max(0, end - MAX_CAST_GAP) : end].rstrip().endswith(b"*/"):
            return None
        comment = self.data[self.data.rfind(b"/*", 0, end) : end].decode(errors="replace")
        match = CAST.fullmatch(comment)
        return self._lazy(match[1], node) if match else None

    def value_of_parenthesized_expression(self, node: Node, spaces: int) -> Value:
        type_ = () if self.is_typed else self.type_of(self.cast(node))
        return self.build.typed(type_) if type_ else self.value_of(inner(node), spaces)

    def add_templates(self, text: str) -> None:
        """Give the scope in hand the type parameters of a comment."""
        node = self.scope.node
        for bound, names in TEMPLATE.findall(text):
            for position, name in enumerate(names.split(",")):
                parameter = self.add_type_parameter(name.strip(), node)
                if position == 0:
                    self.add_base(parameter, self._lazy(bound, node), "delegates", node)

    def document_function(self, scope: Scope) -> None:
        text = self.documentation(scope.node)
        if not text:
            return
        self.add_templates(text)
        tags = self._tags(text, scope.node)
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
        shape = self.declare("", "type", node)
        shape.placement = "none"
        self._add_members(shape, members)
        return lambda: (("", self.path_to(shape), None),)

    def _add_members(self, owner: Declaration, members: Tags) -> None:
        for name, type_ in members.items():
            if type_ and name.isidentifier():
                self.declare(name, "value", owner.node, parent=owner).type = type_

    def define_documented(self, comment: Node) -> None:
        """The types of `@typedef` and `@callback`, which the file exports. They are no symbols."""
        text = self.text(comment)
        head, *rest = DEFINITION.split(text)
        for written, is_callback, name, body in zip(*(rest[n::4] for n in range(4)), strict=True):
            if written and re.fullmatch(IMPORTED, written):
                continue
            defined = self.declare(name, "type", comment, parent=self.file)
            defined.spaces, defined.preference = TYPE, 1
            members = self.scopes[0].members
            members[name] = members.get(name, 0) | TYPE
            self.open_scope(comment, defined)
            self.add_templates(head + body)
            tags = self._tags(body, comment)
            if is_callback:
                self.add_base(defined, partial(self._callback, tags), "delegates", comment)
            else:
                self.add_base(defined, self._lazy(written, comment), "delegates", comment)
                spelled = self.documented_members(written or "").items()
                self._add_members(defined, tags | {n: self._lazy(t, comment) for n, t in spelled})

    def _callback(self, tags: Tags) -> Type:
        taken = [type_ for name, type_ in tags.items() if name.isidentifier()][:THIS_POSITION]
        result = self.type_of(tags.get("@returns"))
        return self.build.function_type(map(self.type_of, taken), result)

    def documented_imports(self) -> list[tuple[str, int, bool]]:
        """What `@typedef` and `@import` take from other modules: name, path, whether exported."""
        found = [
            (name, self.build.module(module, *names.split(".")[1:] or ["default"]), True)
            for module, names, name in TYPEDEF.findall(self.source.text)
        ]
        for star, whole, items, module in IMPORT.findall(self.source.text):
            if whole:
                found.append(
                    (whole, self.build.module(module, *([] if star else ["default"])), False)
                )
            for item in items.split(","):
                if words := item.replace("*", " ").split():
                    found.append((words[-1], self.build.module(module, words[0]), False))
        return found
