"""Elixir's functions. Each is looked up by its name and arity, as in `put/3`."""

from functools import partial
from inspect import cleandoc

from tree_sitter import Node

from codekb_extract.subjects.code.containers import Containers
from codekb_extract.subjects.code.descriptions import one_line
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.elixir.modules import Modules, option
from codekb_extract.subjects.code.nodes import child_of, children_of, field_of, parent_type, within
from codekb_extract.subjects.code.scopes import Declaration, Parts
from codekb_extract.subjects.code.tables import CALL, VALUE

TYPE_ATTRIBUTES = ("spec", "type", "typep", "opaque", "callback", "macrocallback")
FORMS = frozenset(
    """alias case cond def defdelegate defexception defguard defguardp defimpl defmacro defmacrop
    defmodule defoverridable defp defprotocol defstruct for if import quote receive require try
    unless unquote unquote_splicing use with""".split()  # noqa: SIM905
)
"""The calls that other languages write as keywords."""


def has_operator(node: Node | None, *operators: str) -> bool:
    operator = field_of(node, "operator")
    return bool(operator and operator.type in operators)


class Elixir(Language):
    family = "elixir"
    grammar = "tree_sitter_elixir:language"

    def collaborators(self) -> tuple[object, ...]:
        self._names = Containers(self)
        self._modules = Modules(self, self._names)
        return (self._modules,)

    def begin(self) -> None:
        self._doc: str | None = None
        """The `@doc` that waits for its function."""
        self._latest: Declaration | None = None

    def declare_attribute(self, node: Node, parts: Parts, variant: str) -> None:
        word, value = self.text(parts["word"][0]), parts["head"][0]
        self.ignored.add(node.children[-1].id)
        if word in TYPE_ATTRIBUTES:
            self._ignore_calls(value)
        if self._modules.is_quoted(node):
            return
        text = cleandoc("".join(map(self.text, children_of(value, "quoted_content")))).strip()
        if word == "moduledoc":
            self.scope.owner.doc = text or None
        elif word == "doc":
            self._doc = text or self._doc
        elif word == "behaviour" and (name := self._modules.full_name(value)):
            self._modules.implement(name, value)
        elif word.endswith("callback") and word in TYPE_ATTRIBUTES:
            self._define("method", node, value)

    def _ignore_calls(self, node: Node) -> None:
        for call in within(node, ("call",)):
            self.ignored.add(call.id)
            for arguments in children_of(call, "arguments"):
                self._ignore_calls(arguments)

    def declare_function(self, node: Node, parts: Parts, variant: str) -> None:
        word = self.text(parts["word"][0])
        kind = "macro" if word.startswith(("defmacro", "defguard")) else "function"
        function = self._define(kind, node, parts["head"][0], is_private=word.endswith("p"))
        if function and (module := self._modules.full_name(option(self, node, "to"))):
            other = option(self, node, "as")
            name, _, arity = function.name.rpartition("/")
            name = self.text(other).lstrip(":") if other else name
            path = self._names.module(module, f"{name}/{arity}")
            self.deferred.append(partial(self._names.use, path, name, node, is_call=True))

    def _define(
        self, kind: str, node: Node, written: Node, *, is_private: bool = False
    ) -> Declaration | None:
        head = written
        while has_operator(head, "when", "::"):
            head = head.children[0]
        self.ignored.add(head.id)
        name = self.text(field_of(head, "target") or head)
        if self._modules.is_quoted(node) or not name.rstrip("?!").isidentifier():
            return None
        parameters = self.children(child_of(head, "arguments"))
        key, latest = f"{name}/{len(parameters)}", self._latest
        if latest and (latest.name, latest.kind, latest.parent) == (key, kind, self.scope.owner):
            latest.end = node.end_byte  # The clauses of a function are one symbol.
            return None
        function = self._latest = self._names.define(kind, name, node, key=key)
        function.label = f"{name}({', '.join('_' * len(parameters))})"
        function.signature = one_line(self.text_between(node.start_byte, written.end_byte))
        function.doc, self._doc = self._doc, None
        function.is_virtual = True
        if kind == "method":  # A callback is only overridden, and a function may have its name.
            function.spaces, function.preference = VALUE, -1
            return function
        if is_private:
            function.placement, function.visibility = "none", "private"
        defaults = sum(has_operator(parameter, "\\\\") for parameter in parameters)
        for arity in range(len(parameters) - defaults, len(parameters) + 1):
            self.bind(f"{name}/{arity}", self.scope.start).declaration = function
            if arity < len(parameters) and not is_private:
                self._names.alias(self.scope.owner, f"{name}/{arity}", self.path_to(function))
        return function

    def read_use(self, node: Node, parts: Parts, variant: str) -> None:
        if node.id in self.ignored:
            return
        if variant == "module":
            is_tail = parent_type(node) == "dot" and node.prev_sibling
            if name := self._modules.full_name(node.parent if is_tail else node):
                self._names.use(self._names.module(name), name, node, is_call=False)
            return
        callee, holder = field_of(node, "target") or node, None
        if callee.type == "dot":
            holder, callee = field_of(callee, "left"), field_of(callee, "right") or callee
        name, module = self.text(callee).rstrip("."), self._modules.full_name(holder)
        arity, is_call = self._arity(node)
        if module:
            path: int | None = self._names.module(module, f"{name}/{arity}", spaces=CALL)
        elif holder and holder.type == "atom":  # It is one of Erlang's modules.
            path = self._names.module(self.text(holder), name)
        elif holder:
            path, is_call = None, bool(child_of(node, "arguments"))  # Or else it is a map's field.
        elif name in FORMS:
            return
        else:
            is_unknown = self._modules.is_quoted(node)
            path = None if is_unknown else self.path([f"{name}/{arity}"], node, CALL)
        self._names.use(path, name, callee, is_call=is_call)

    def _arity(self, call: Node) -> tuple[int, bool]:
        """How many arguments a function is given, and whether it is called or only captured."""
        parent, given = call.parent, child_of(call, "arguments")
        if parent and not given and has_operator(parent, "/") and has_operator(parent.parent, "&"):
            count = self.text(parent.children[-1])
            return int(count) if count.isdigit() else 0, False
        arguments = self.children(given)
        is_piped = has_operator(parent, "|>") and field_of(parent, "right") == call
        has_block = bool(child_of(call, "do_block"))
        return len(arguments) + is_piped + has_block, True
