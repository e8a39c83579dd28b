"""Fortran's procedures and derived types. Calls through an object follow its declared type."""

import re
from functools import partial
from typing import ClassVar

from tree_sitter import Node, Parser, Tree

from codekb_extract.api.source import Source
from codekb_extract.api.syntax import grammar
from codekb_extract.subjects.code.containers import Containers
from codekb_extract.subjects.code.descriptions import one_line
from codekb_extract.subjects.code.expressions import Type, Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.fortran.fixed_form import as_free_form
from codekb_extract.subjects.code.languages.fortran.units import Units, documentation, key
from codekb_extract.subjects.code.nodes import (
    child_of,
    children_of,
    field_of,
    parent_type,
    within,
)
from codekb_extract.subjects.code.scopes import Declaration, Parts
from codekb_extract.subjects.code.tables import CALL, TYPE, VALUE

TERM = VALUE | CALL
INTRINSICS = frozenset(
    """abs acos adjustl adjustr aimag all any asin atan atan2 char cmplx conjg cos cosh count dble
    dot_product exp iachar ichar index int len len_trim log log10 matmul max maxval min minval mod
    nint product real repeat scan sign sin sinh size sqrt sum tan tanh transpose trim
    verify""".split()  # noqa: SIM905
)
"""The built-in functions that libraries often extend to their own types."""
NUMBERS = ("real", "double", "integer", "logical", "complex")


class Fortran(Language):
    family = "fortran"
    grammar = "tree_sitter_fortran:language"
    identifiers = frozenset({"identifier", "type_name"})
    spaces: ClassVar = {"type": TYPE | CALL, "function": TERM, "value": TERM, "local": TERM}

    @classmethod
    def parse(cls, source: Source) -> Tree:
        return Parser(grammar(cls.grammar)).parse(as_free_form(source.data))

    def collaborators(self) -> tuple[object, ...]:
        self._names = Containers(self)
        self._units = Units(self, self._names)
        return (self._units,)

    def begin(self) -> None:
        self._generics: set[str] = set()
        # A procedure outside any module can be called from every file.
        self.open_scope(self.file.node, self._names.root, end=self.file.end)

    def finish(self) -> None:
        self._units.share()

    def _define(self, kind: str, name: Node, node: Node) -> Declaration:
        self.ignored.add(name.id)
        symbol = self._names.define(kind, self.text(name), node, key=key(self, name))
        symbol.doc = documentation(self, node)
        if not self.scope.holds_members:
            symbol.placement = "none"
        is_merged = node.type == "interface" and self._units.merge(symbol)
        if self.scope.owner.kind != "struct" and not is_merged:
            self._names.bind(symbol)
        return symbol

    def declare_procedure(self, node: Node, parts: Parts, variant: str) -> None:
        header = node.named_children[0]
        if not (name := child_of(header, "name")):
            return
        opening = key(self, node.parent.children[0]) if node.parent else ""
        # An interface only describes a procedure, which is a module's or else a file's own.
        is_own = "module" in key(self, header).split() or opening.startswith("abstract")
        if parent_type(node) == "interface" and not is_own:
            self.open_scope(node, self._names.local_function("", node), is_function=True)
        else:
            procedure = self._define("function", name, node)
            procedure.signature = one_line((header.text or b"").decode().replace("&", ""))
            procedure.type = field_of(field_of(header, "type"), "name")
            self.open_scope(node, procedure, is_function=True)
        for variable in within(header, ("identifier",)):
            self.ignored.add(variable.id)
            self.bind(key(self, variable), node.start_byte)

    def declare_interface(self, node: Node, parts: Parts, variant: str) -> None:
        """A generic name refers to each procedure that it may stand for."""
        if name := child_of(node.named_children[0], "name"):
            generic = self._define("function", name, node)
            if generic.name in self.scope.members:  # It comes before the type of its name.
                generic.preference = -1
            self._generics.add(generic.name)
        for statement in children_of(node, "procedure_statement"):
            for specific in children_of(statement, "method_name"):
                self.deferred.append(partial(self._use, specific, is_call=False))

    def declare_type(self, node: Node, parts: Parts, variant: str) -> None:
        header = node.named_children[0]
        if name := child_of(header, "type_name"):
            access = [key(self, word) for word in children_of(header, "access_specifier")]
            self._units.note_access(key(self, name), access)
            type_ = self._define("struct", name, node)
            for base in children_of(field_of(header, "base"), "identifier"):
                self.add_base(type_, base, "extends", base)
            self.scope.members[type_.name] = TYPE
            self.open_scope(node, type_)

    def declare_binding(self, node: Node, parts: Parts, variant: str) -> None:
        """`procedure :: area => circle_area` is a method, which calls that procedure."""
        self.ignore_within(node)
        entries = node.children_by_field_name("declarator")
        for entry in entries:
            name = child_of(entry, "binding_name") or entry
            method = self._define("method", name, node if len(entries) == 1 else entry)
            method.is_virtual = True
            for target in within(entry, ("method_name",)):
                if node.type == "generic_statement":
                    self.deferred.append(partial(self._use_binding, self.scope.owner, target))
                elif not child_of(node, "procedure_interface"):
                    self.deferred.append(partial(self._use, target, is_call=True))

    def _use_binding(self, type_: Declaration, name: Node) -> None:
        binding = self.build.member(self.self_value(type_), key(self, name))
        self.mention(binding, self.text(name), name)

    def declare_variables(self, node: Node, parts: Parts, variant: str) -> None:
        words = [key(self, word) for word in node.children_by_field_name("attribute")]
        type_ = field_of(field_of(node, "type"), "name")
        entries, owner = node.children_by_field_name("declarator"), self.scope.owner
        for entry in entries:
            if not (name := next(within(entry, ("identifier",)), None)):
                continue
            self.ignored.add(name.id)
            if self.scope.holds_members and owner.node.type != "program":
                kind = (
                    "field"
                    if owner.kind == "struct"
                    else "constant"
                    if "parameter" in words
                    else "variable"
                )
                self._define(kind, name, node if len(entries) == 1 else entry).type = type_
                self._units.note_access(key(self, name), words)
            elif self._is_variable(entry, node, words):
                self.bind(key(self, name), self.scope.start, None, type_)
                if key(self, name) in (owner.name, self._result_name(owner.node)):
                    owner.type = owner.type or type_

    def declare_implicit(self, node: Node, parts: Parts, variant: str) -> None:
        self.ignored.add(node.id)
        bindings = self.scope.bindings.get(key(self, node))
        if not bindings and self.scope.is_function:
            self.bind(key(self, node), self.scope.start)

    def _result_name(self, function: Node) -> str | None:
        result = child_of(child_of(function.named_children[0], "function_result"), "identifier")
        return key(self, result) if result else None

    def _is_variable(self, entry: Node, declaration: Node, words: list[str]) -> bool:
        """`real f` may only give the type of a function, which then has arguments but no shape."""
        if key(self, entry) in self.scope.bindings or entry.type != "identifier":
            return True
        is_plain = not words and key(self, declaration).startswith(NUMBERS)
        called = re.compile(rb"(?i)(?<![%%\w])%s\s*\(" % re.escape(self.text(entry).encode()))
        is_called = is_plain and called.search(self.data, declaration.end_byte, self.scope.end)
        return not ("external" in words or is_called)

    def declare_associate(self, node: Node, parts: Parts, variant: str) -> None:
        if node.type == "type_statement":  # Within `type is (t)`, the selector has that type.
            name = next(within(child_of(node.parent, "selector"), ("identifier",)), None)
            if name and (type_ := field_of(node, "type")):
                self.bind(key(self, name), type_.end_byte, None, type_)
        elif (
            pair := node
            if node.type == "association"
            else child_of(node, "pointer_association_statement")
        ):
            name, value = pair.named_children[0], pair.named_children[-1]
            self.ignored.add(name.id)
            self.bind(key(self, name), pair.end_byte, value)

    def declare_include(self, node: Node, parts: Parts, variant: str) -> None:
        self.add_import(self.build.module(self.text(parts["module"][0]).strip("\"'")), node)

    def default_type(self, node: Node) -> Type:
        is_name = node.type in self.identifiers
        return self.named_type([key(self, node)], node) if is_name else ()

    def _use(self, name: Node, *, is_call: bool) -> None:
        path = self.path([key(self, name)], name, CALL if is_call else VALUE)
        self._names.use(path, self.text(name), name, is_call=is_call)

    def read_word(self, node: Node, parts: Parts, variant: str) -> None:
        if node.id not in self.ignored:
            self._use(node, is_call=False)

    def read_use(self, node: Node, parts: Parts, variant: str) -> None:
        if node.type != "derived_type_member_expression":
            self.value_of(node)
        elif node.id not in self.ignored and (value := self.value_of(node)) is not None:
            self.mention(value, self.text(node.children[-1]), node.children[-1])

    def value_of_identifier(self, node: Node, spaces: int) -> Value:
        return self.named_value(key(self, node), node, TERM)

    def value_of_derived_type_member_expression(self, node: Node, spaces: int) -> Value:
        return self.build.member(self.value_of(node.children[0]), key(self, node.children[-1]))

    def value_of_call_expression(self, node: Node, spaces: int) -> Value:
        """An array's element is written as a call is, and has the array's type."""
        callee = node.named_children[0]
        name = callee.children[-1] if callee.type == "derived_type_member_expression" else callee
        self.ignored.add(callee.id)
        value, is_statement = self.value_of(callee), node.type == "subroutine_call"
        is_variable = name == callee and self.path([key(self, name)], name, CALL) is None
        if callee.type == "call_expression" or (is_variable and not is_statement):
            return value
        if name == callee and (word := key(self, name)) in INTRINSICS:
            # A generic of this name only adds to the intrinsic, so it may not be what is meant.
            if word in self._generics or self._units.uses(word):
                value = None
            elif not isinstance(self.find(word, name.start_byte, CALL), list):
                value = self.build.named(word, self._names.module("<intrinsic>", word))
        self.add_call(value, self.text(name), name, is_indirect=is_variable)
        return value

    value_of_subroutine_call = value_of_call_expression
