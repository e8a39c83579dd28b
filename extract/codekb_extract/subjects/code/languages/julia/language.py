"""Julia's functions and types. A call leads to the one method that takes so many arguments."""

import re
from collections.abc import Iterator
from functools import partial
from inspect import cleandoc
from itertools import takewhile

from tree_sitter import Node

from codekb_extract.subjects.code.calls import MAX_CALLEE_CHARACTERS
from codekb_extract.subjects.code.containers import Containers
from codekb_extract.subjects.code.descriptions import one_line
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.julia.modules import Modules
from codekb_extract.subjects.code.nodes import (
    child_of,
    children_of,
    parent_type,
)
from codekb_extract.subjects.code.scopes import Declaration, Parts, Scope

ANNOTATED = ("signature", "where_expression", "typed_expression")
WRAPPED = (
    "typed_expression",
    "named_argument",
    "assignment",
    "splat_expression",
    "binary_expression",
    "parametrized_type_expression",
    "type_head",
    "const_statement",
)
"""The nodes in which a declared name comes first."""
LISTS = (
    "argument_list",
    "tuple_expression",
    "open_tuple",
    "parenthesized_expression",
    "curly_expression",
)
NO_ARGUMENTS = ("for_clause", "if_clause", "line_comment", "block_comment")
DOTTED = re.compile(r"@?[\w!]+(\.@?[\w!]+)*")


def declared_names(node: Node) -> Iterator[Node]:
    """The names that a target or a list of parameters declares."""
    if node.type == "identifier":
        yield node
    elif node.type in WRAPPED:
        yield from declared_names(node.named_children[0])
    elif node.type in LISTS:
        for child in node.named_children:
            yield from declared_names(child)


def positional(arguments: Node | None) -> list[Node]:
    """The arguments or parameters in front of a `;`."""
    before = takewhile(lambda child: child.type != ";", arguments.children if arguments else ())
    return [child for child in before if child.is_named and child.type not in NO_ARGUMENTS]


class Julia(Language):
    family = "julia"
    grammar = "tree_sitter_julia:language"
    overloads = True
    spreads = frozenset({"splat_expression"})

    def collaborators(self) -> tuple[object, ...]:
        self._names = Containers(self)
        self._modules = Modules(self, self._names)
        return (self._modules,)

    def begin(self) -> None:
        self._type_names: set[str] = set()

    def _define(self, kind: str, name: str, node: Node) -> Declaration:
        symbol = self._names.define(kind, name, node, parent=self._modules.around(node).own)
        while node.parent and node.parent.type in (
            "macro_argument_list",
            "macrocall_expression",
            "const_statement",
        ):
            node = node.parent
        above = node.prev_named_sibling
        if above and above.type == "string_literal":
            symbol.doc = cleandoc(self.text(above).strip('"')).strip() or None
        return symbol

    def _bind_names(self, target: Node, scope: Scope | None = None) -> None:
        scope = scope or self.scope
        for name in declared_names(target):
            self.ignored.add(name.id)
            self.bind(self.text(name), scope.start, scope=scope)

    def declare_module(self, node: Node, parts: Parts, variant: str) -> None:
        self._modules.open(self._define("module", self.text(parts["name"][0]), node))

    def declare_type(self, node: Node, parts: Parts, variant: str) -> None:
        head = child_of(node, "type_head")
        if not head or not (name := next(declared_names(head), None)):
            return
        self.ignored.add(name.id)
        type_ = self._define(
            "struct" if node.type == "struct_definition" else "type", self.text(name), node
        )
        self._type_names.add(type_.name)
        self.open_scope(node, type_)
        for parameters in children_of(name.parent, "curly_expression"):
            self._bind_names(parameters)
        if subtyping := child_of(head, "binary_expression"):
            base = subtyping.named_children[-1]
            base = base.children[0] if base.type == "parametrized_type_expression" else base
            self.ignore_within(base)
            self.add_base(
                type_, partial(self.named_type, self.names_in(base), base), "extends", base
            )
        for field in children_of(
            node, "identifier", "typed_expression", "assignment", "const_statement"
        ):
            self.ignored.update(name.id for name in declared_names(field))

    def declare_assign(self, node: Node, parts: Parts, variant: str) -> None:
        head = target = node.named_children[0]
        bounds = []
        while head.type in ANNOTATED:
            bounds += head.named_children[1:] if head.type == "where_expression" else []
            head = head.named_children[0]
        if head.type == "call_expression":
            self._declare_method(node, head, target)
        elif node.type != "assignment":
            self.ignore_within(head)
            self.open_scope(node, is_function=True)
            if head.type != "identifier":  # It is a function with no name.
                self._bind_names(head)
        elif self._modules.is_top_level() and parent_type(node) == "const_statement":
            for name in declared_names(target):
                self.ignored.add(name.id)
                self._define("constant", self.text(name), node)
        elif parent_type(node) == "tuple_expression":  # These are the keys of a named tuple.
            self.ignored.update(name.id for name in declared_names(target))
        elif self.scope.owner.kind != "struct" or not self.scope.holds_members:
            self._bind_names(target)
        for bound in bounds:
            self._bind_names(bound)

    def _declare_method(self, node: Node, head: Node, signature: Node) -> None:
        written, parameters = head.named_children[0], child_of(head, "argument_list")
        name = self.text(
            written.children[0] if written.type == "parametrized_type_expression" else written
        )
        self.ignored.update((head.id, written.id))
        is_macro = node.type == "macro_definition"
        if self.scope.holds_members:
            method = self._define(
                "macro" if is_macro else "function", "@" * is_macro + one_line(name), node
            )
            method.short_name, method.is_overloadable = name.rpartition(".")[2].lstrip(":"), True
            method.signature = one_line(self.text_between(node.start_byte, signature.end_byte))
            if written.type != "identifier":  # It extends another module's function.
                method.placement = "none"
            # A call of a type leads to the type, whichever of its constructors runs.
            if name in self._type_names:
                method.kind, method.placement = "constructor", "none"
        else:
            method = self._names.local_function(name, node)
            self._names.bind(method)
        self.open_scope(node, method, is_function=True)
        if written.type == "parenthesized_expression":  # `(f::Filter)(x)` makes an object callable.
            self._bind_names(written)
        for parameter in positional(parameters):
            binding = self.add_parameter("", None)
            is_optional = parameter.type == "named_argument"
            typed = parameter.named_children[0] if is_optional else parameter
            binding.label = one_line(self.text(typed).partition("::")[2]) or None
            binding.is_optional = is_optional
            binding.is_variadic = parameter.type == "splat_expression" or "Vararg" in (
                binding.label or ""
            )
        if parameters:
            self._bind_names(parameters)

    def declare_lambda(self, node: Node, parts: Parts, variant: str) -> None:
        self.open_scope(node)
        head = self.inner(node)
        if head and head.start_point.row == node.start_point.row:
            self._bind_names(head)

    def declare_variables(self, node: Node, parts: Parts, variant: str) -> None:
        self._bind_names(node.named_children[0])

    def _path(self, node: Node) -> tuple[int | None, str]:
        """The path of a dotted name, and its last name."""
        written = self.text(node)
        if not DOTTED.fullmatch(written):
            return None, " ".join(written[-MAX_CALLEE_CHARACTERS:].split())
        names = written.split(".")
        return self.path(names, node), names[-1]

    def read_apply(self, node: Node, parts: Parts, variant: str) -> None:
        if node.id in self.ignored:
            return
        callee = node.named_children[0]
        callee = callee.children[0] if callee.type == "parametrized_type_expression" else callee
        if callee.type == "operator":
            return
        if DOTTED.fullmatch(self.text(callee)):
            self.ignore_within(callee)
        path, name = self._path(callee)
        listed = child_of(node, "argument_list", "macro_argument_list")
        given = [*children_of(node, "do_clause"), *positional(listed)]
        arguments = [
            (None, a if a.type in self.spreads else None)
            for a in given
            if a.type != "named_argument"
        ]
        value = None if path is None else self.build.named(name, path)
        self.add_call(value, name, callee, arguments, is_indirect=value is None)

    def read_use(self, node: Node, parts: Parts, variant: str) -> None:
        is_member = parent_type(node) == "field_expression" and node.prev_sibling
        if node.id not in self.ignored and not is_member:
            self._names.use(*self._path(node), node, is_call=False)
