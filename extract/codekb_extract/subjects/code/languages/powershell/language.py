"""A script sees what it dot-sources, and what dot-sources it. Names have no letter case.

A module often loads its files in a loop, so classes and `Verb-Noun` functions are also sought in
all other files.
"""

import re
from functools import partial
from typing import ClassVar

from tree_sitter import Node

from codekb_extract.subjects.code.containers import Containers
from codekb_extract.subjects.code.descriptions import comment_text
from codekb_extract.subjects.code.expressions import Type, Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.nodes import (
    child_of,
    children_of,
    parent_type,
    within,
)
from codekb_extract.subjects.code.scopes import Declaration, Parts
from codekb_extract.subjects.code.tables import CALL, TYPE, VALUE

MODIFIER = re.compile(r"(?i)^(global|script|local|private):")
COMMAND = re.compile(r"[\w:-]+")
SCRIPT = re.compile(r"""(?i)(?:\$PSScriptRoot[\\/"' ]+|(?<![\w\\/])(?=\.))([\w.\\/-]+\.psm?1)\b""")
LOADERS = (".", "&", "import-module", "using")


def unwrapped(node: Node) -> Node:
    """The grammar wraps each operand in one node for each level of precedence."""
    while node.child_count == 1 and node.named_child_count == 1 and node.type != "type_spec":
        node = node.children[0]
    return node


class PowerShell(Language):
    family = "powershell"
    grammar = "tree_sitter_pwsh:language"
    identifiers = frozenset({"variable"})
    comment_marks = r"(?m)\A<#|#>\Z|^[ \t]*(?:# ?)?"
    spaces: ClassVar = {"type": TYPE, "function": CALL, "value": VALUE, "local": VALUE}

    def begin(self) -> None:
        names = self._names = Containers(self)
        self._session = names.container(names.root, role="module")
        names.star(self._session, self.file)
        names.star(self._session, names.includers)
        self.open_scope(self.file.node, self._session, end=self.file.end)

    def _key(self, node: Node) -> str:
        return self.text(node).lower()

    def _define(self, kind: str, name: str, node: Node) -> Declaration:
        symbol = self._names.define(kind, name, node, key=name.lower())
        if symbol.parent is self._session and self.scope.holds_members:
            symbol.parent = self.file
            if symbol.role == "type" or "-" in name:
                self._names.alias(
                    self._names.root, symbol.name, self.path_to(symbol), symbol.spaces
                )
        symbol.signature = (symbol.signature or "").partition("{")[0].rstrip()
        outer = node.parent if node.parent and not node.prev_sibling else node
        symbol.doc = self.doc_comment(outer)
        return symbol

    def declare_function(self, node: Node, parts: Parts, variant: str) -> None:
        written = self.text(parts["name"][0])
        function = self._define("function", MODIFIER.sub("", written), node)
        comments = map(self.text, children_of(node, "comment"))
        if help_ := next((text for text in comments if text.startswith("<#")), None):
            function.doc = comment_text([help_], self.comment_marks)
        function.is_conditional = parent_type(node.parent or node) == "statement_block"
        if function.parent is not self.file:
            function.placement = "none"
            self._names.bind(function, node.start_byte)
        self.open_scope(node, function, is_function=True)

    def declare_type(self, node: Node, parts: Parts, variant: str) -> None:
        type_ = self._define(variant, self.text(parts["name"][0]), node)
        for base in children_of(node, "type_spec"):
            self.add_base(type_, partial(self._named, base), "inherits", base)
        self.open_scope(node, type_)

    def declare_method(self, node: Node, parts: Parts, variant: str) -> None:
        class_, name = self.scope.owner, self.text(parts["name"][0])
        method = self._define(
            "constructor" if name.lower() == class_.name else "method", name, node
        )
        method.type, method.is_virtual = child_of(node, "type_literal"), method.kind == "method"
        self.open_scope(node, method, is_function=True)
        self.bind("$this", node.start_byte, partial(self.self_value, class_))

    def declare_field(self, node: Node, parts: Parts, variant: str) -> None:
        field = self._define(variant, self.text(parts["name"][0]).lstrip("$"), node)
        field.type = child_of(node, "type_literal")

    def declare_variable(self, node: Node, parts: Parts, variant: str) -> None:
        typed = child_of(node, "attribute_list")
        holders = [node, *children_of(typed, "attribute")]
        types = [type_ for holder in holders for type_ in children_of(holder, "type_literal")]
        if variable := child_of(node, "variable"):
            self.bind(self._key(variable), node.start_byte, None, types[-1] if types else None)

    def declare_store(self, node: Node, parts: Parts, variant: str) -> None:
        target, type_ = unwrapped(parts["target"][0]), None
        if target.type == "cast_expression":
            type_, target = target.children[0], unwrapped(target.children[-1])
        if target.type == "variable":
            name = self._key(target)
            type_ = type_ or next((b.type for b in self.scope.bindings.get(name, ())), None)  # type: ignore[assignment]
            self.bind(name, node.end_byte, parts["value"][0], type_, end=self.certain_until(node))

    def declare_command(self, node: Node, parts: Parts, variant: str) -> None:
        loader = self._key(node.children[0])
        if loader not in LOADERS or not (script := SCRIPT.search(self.text(node))):
            return
        path = script[1].replace("\\", "/")
        # A path that starts with a dot is sought from where the session is, which is unknown.
        specifier = f"./{path}" if script[0].startswith("$") else path.lstrip("./")
        if loader == ".":
            self._names.include(self.file, specifier, node)
            return
        self.add_import(self.build.module(specifier), node)
        if loader != "&":
            self._names.star(self.file, self.build.module(specifier))

    def read_command(self, node: Node, parts: Parts, variant: str) -> None:
        callee = parts["callee"][0]
        name = self.text(callee)
        if COMMAND.fullmatch(name):
            path = self.path([MODIFIER.sub("", name).lower()], callee, CALL)
            self._names.use(path, name, callee, is_call=True)
        elif not SCRIPT.search(name) and not name.startswith("{"):
            self._names.use(None, name, callee, is_call=True)

    def read_access(self, node: Node, parts: Parts, variant: str) -> None:
        self.value_of(node)

    def _named(self, name: Node) -> Type:
        return self.named_type([self._key(name)], name)

    def type_of_type_literal(self, node: Node) -> Type:
        spec = child_of(node, "type_spec")
        name = next(within(spec, ("type_name",)), None)
        type_ = self._named(name) if name else ()
        return type_ if spec and spec.named_child_count == 1 else ()

    def value_of_variable(self, node: Node, spaces: int) -> Value:
        found = self.find(self._key(node), node.start_byte, VALUE)
        return self.named_value(self._key(node), node, VALUE) if isinstance(found, list) else None

    def value_of_member_access(self, node: Node, spaces: int) -> Value:
        if not (name := child_of(node, "member_name")):
            return None
        value = self.build.member(self.value_of(node.children[0]), self._key(name), VALUE)
        if value is not None:
            self.mention(value, self.text(name), name)
        return value

    def value_of_invocation_expression(self, node: Node, spaces: int) -> Value:
        if not (name := child_of(node, "member_name")):
            return None
        receiver = self.value_of(head := node.children[0])
        if head.type == "type_literal" and self._key(name) == "new":
            self.add_call(receiver, self.text(head).strip("[]"), name)
            return receiver
        callee = self.build.member(receiver, self._key(name), CALL)
        return self.call_result(self.add_call(callee, self.text(name), name))

    def default_value(self, node: Node, spaces: int) -> Value:
        if node.type == "type_literal":
            return self.instance_of(node)
        if node.type == "cast_expression":
            return self.instance_of(node.children[0])
        if node.type == "parenthesized_expression":
            return self.value_of(self.inner(node))
        return None if (inner := unwrapped(node)) == node else self.value_of(inner)
