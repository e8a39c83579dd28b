"""Perl's subs, and the method calls whose class is named or is that of `$self`."""

import re
from functools import partial
from typing import ClassVar

from tree_sitter import Node

from codekb_extract.subjects.code.containers import Containers
from codekb_extract.subjects.code.expressions import Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.perl.packages import Packages
from codekb_extract.subjects.code.nodes import (
    field_of,
    lines_above,
    parent_type,
    within,
)
from codekb_extract.subjects.code.scopes import LazyValue, Parts
from codekb_extract.subjects.code.tables import CALL, TYPE, VALUE

COMMENT = re.compile(r"#+(?!!) ?")
POD = re.compile(
    r"(?m)^=(?:head[2-4]|item) +(?:[BC]<+ ?)?(?:[$\w:]+ ?(?:->|=) ?)*(\w+).*\n"
    r"(?:\s*^=item.*\n)*((?:(?!=).*\n)*)"
)
ONLY_NAMED = re.compile(rb"(\\|\b(defined|exists|undef))[ (]*\Z")
"""What stands in front of a sub that is not called."""
SELVES = ("$self", "$class", "$this")
ARGUMENTS = re.compile(r"shift(\s*\(?\s*(@_)?\s*\)?)?|@_|\$_\[0\]")
BUILT_IN = frozenset(
    """accept atan2 bind binmode bless chmod chown connect die exec fcntl flock formline getsockopt
    glob index ioctl join kill link listen mkdir open opendir pack pipe print printf push read recv
    rename reverse rindex say seek select send setsockopt shutdown socket splice split sprintf
    substr symlink syscall sysopen sysread sysseek system syswrite truncate unlink unpack unshift
    utime vec waitpid warn""".split()  # noqa: SIM905
)
"""The functions that the grammar reads as any other. A sub of the same name does not hide them."""


class Perl(Language):
    family = "perl"
    grammar = "tree_sitter_perl:language"
    identifiers = frozenset({"scalar"})
    transparent = frozenset({"parenthesized_expression"})
    spaces: ClassVar = {"type": TYPE, "function": CALL, "local": VALUE}

    def collaborators(self) -> tuple[object, ...]:
        self._names = Containers(self)
        self._packages = Packages(self, self._names)
        return (self._packages,)

    def begin(self) -> None:
        self._pod = {found[1]: found[2].strip() for found in POD.finditer(self.source.text)}
        self.add_star_import(self._names.includers, shared=False)

    def declare_sub(self, node: Node, parts: Parts, variant: str) -> None:
        name, package = self.text(parts["name"][0]), self._packages.around(node).symbol
        kind, body = variant or "function", parts["body"][0]
        sub = self._names.define(kind, name, node, parent=package, body=body)
        sub.short_name, sub.is_virtual = name.rpartition(":")[2], bool(package.kind)
        sub.preference = package.preference
        sub.doc = lines_above(self, node.start_byte, COMMENT) or self._pod.get(name) or None
        binding = self.bind(name, 0, scope=package.scope)
        binding.declaration, binding.spaces = sub, CALL
        self.open_scope(node, sub, is_function=True)
        if variant == "method":
            self.bind("$self", node.start_byte, partial(self._self, node))

    def declare_variables(self, node: Node, parts: Parts, variant: str) -> None:
        """A sub's first argument is taken for its package's instance if it is named like one."""
        statement = node.parent if parent_type(node) == "assignment_expression" else None
        given, function = field_of(statement, "right"), self.scope.function()
        takes_arguments = node.type == "signature" or (
            given and ARGUMENTS.fullmatch(self.text(given))
        )
        sub = function.owner if function and function.owner.scope is function else None
        for position, variable in enumerate(within(node, ("scalar",))):
            value: LazyValue = given if field_of(node, "variable") else None
            if sub and takes_arguments and not position and self.text(variable) in SELVES:
                sub.kind, value = "method", partial(self._self, node)
            self.bind(self.text(variable), (statement or node).end_byte, value)

    def _self(self, node: Node, step: str = "self") -> Value:
        package = self._packages.around(node).symbol
        return self.self_value(package, step) if package.kind else None

    def read_function(self, node: Node, parts: Parts, variant: str) -> None:
        written, parent = self.text(node), node.parent
        *package, name = written.lstrip("&").rsplit("::", 1)
        if node.id in self.ignored or written in BUILT_IN or field_of(parent, "invocant") == node:
            return
        if variant or not name.isidentifier():
            path = None
        elif package and package[0] not in ("", "main"):
            path = self._names.module(package[0], name, spaces=CALL)
        else:
            path = self.path([name], node, CALL)
        if node.type == "bareword":  # It may as well be a file handle or a class.
            is_call = not name.isupper() and not name[:1].isupper()
        else:
            is_call = bool(variant) or not ONLY_NAMED.search(
                self.data, max(node.start_byte - 10, 0), node.start_byte
            )
        self._names.use(path, name, node, is_call=is_call)

    def read_method(self, node: Node, parts: Parts, variant: str) -> None:
        self.value_of(node)

    def value_of_method_call_expression(self, node: Node, spaces: int) -> Value:
        if not (method := field_of(node, "method")):
            return None
        receiver = holder = self.value_of(field_of(node, "invocant"))
        *package, name = self.text(method).rsplit("::", 1)
        if package:
            holder = self._self(node, "super") if package == ["SUPER"] else self._class(package[0])
        callee = self.build.member(holder, name, CALL) if name.isidentifier() else None
        self.add_call(callee, name, method)
        return receiver if name == "new" else None

    def _class(self, name: str) -> Value:
        return self.build.typed((("", self._names.module(name), None),))

    def value_of_bareword(self, node: Node, spaces: int) -> Value:
        name = self.text(node)
        if isinstance(self.find(name, node.start_byte, CALL), list):
            self._names.use(self.path([name], node, CALL), name, node, is_call=True)
            return None
        self._names.use(self._names.module(name), name, node, is_call=False)
        return self._class(name)

    def value_of_scalar(self, node: Node, spaces: int) -> Value:
        is_declared = isinstance(self.find(self.text(node), node.start_byte, VALUE), list)
        return self.named_value(self.text(node), node, VALUE) if is_declared else None

    def value_of_func0op_call_expression(self, node: Node, spaces: int) -> Value:
        return self._self(node) if self.text(node) == "__PACKAGE__" else None

    def value_of_function_call_expression(self, node: Node, spaces: int) -> Value:
        """What is blessed has the class that is given, or else the package around it."""
        given = field_of(node, "arguments")
        if self.text(node.children[0]) != "bless" or not given:
            return None
        is_list = given.type == "list_expression"
        return self.value_of(given.named_children[-1]) if is_list else self._self(node)

    value_of_ambiguous_function_call_expression = value_of_function_call_expression
