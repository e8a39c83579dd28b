"""Classes and their members: modifiers, attributes, bases, and what their docblocks add."""

import re
from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.expressions import Type
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.php.docblocks import (
    VARIABLE,
    Docblock,
    Docblocks,
    split_type,
)
from codekb_extract.subjects.code.languages.php.functions import Functions, describe_member
from codekb_extract.subjects.code.languages.php.types import Types, parent_of
from codekb_extract.subjects.code.scopes import Declaration, LazyType, Parts
from codekb_extract.subjects.code.tables import CALL, TYPE

TEMPLATE = re.compile(r"(\w+)(?:[ \t]+(?:of|as)\s+(.*))?", re.DOTALL)
TYPE_ALIAS = re.compile(r"(\w+)[\s=]+(.*)", re.DOTALL)
MAGIC_METHOD = re.compile(r"(?:static +(?!\w+\())?(?:(.+?) +)??(\w+)\(")
SCOPE = re.compile(r"scope([A-Z])(\w*)")
CLAUSES = {"base_clause": "extends", "class_interface_clause": "implements"}


class Definitions:
    def __init__(
        self, reader: Language, docs: Docblocks, types: Types, functions: Functions
    ) -> None:
        self._reader, self._docs, self._types, self._functions = reader, docs, types, functions

    def describe(self, declaration: Declaration, name: Node) -> None:
        reader, node = self._reader, declaration.node
        if declaration.role == "function":
            declaration.body = node.child_by_field_name("body")
        describe_member(reader, declaration, self._docs.of(node))
        # As under `if (!function_exists(...))`.
        declaration.is_conditional = declaration.kind == "function" and (
            reader.certain_until(node) < reader.scope.end
        )
        if declaration.kind == "function":
            self._prefer_in_own_file(declaration)
        elif declaration.kind == "method" and declaration.name.lower() == "__construct":
            declaration.kind = declaration.role = "constructor"
            declaration.is_virtual = False
        elif node.type == "enum_case":
            declaration.type = partial(reader.exact_type, declaration.parent)
        elif declaration.role == "value":
            native = node.child_by_field_name("type")
            documented = self._docs.of(node).type("var")
            declaration.type = self._types.declared(native, documented, node)
            declaration.return_type = reader.text(native) if native else documented or None
            element = (
                name.parent if declaration.kind == "constant" else (name.parent or name).parent
            )
            declaration.values = [*reader.children(element)[1:]]

    def finish(self) -> None:
        reader = self._reader
        methods = {(d.parent, d.name): d for d in reader.declarations if d.kind == "method"}
        for field in reader.declarations:
            if field.kind == "field" and (field.parent, field.name) in methods:
                field.label = f"${field.name}"
        # Laravel calls a model's `scopeActive` for `active()`, which gives a query.
        for class_, name in methods if b"function scope" in reader.data else ():
            if class_ and (scope := SCOPE.fullmatch(name)):
                own = scope[1].lower() + scope[2]
                query = reader.declare(own, "function", class_.node, parent=class_)
                query.type, query.preference = partial(self._query_of, class_), 2

    def _query_of(self, model: Declaration) -> Type:
        return self._reader.build.library_type("Builder", self._reader.self_type(model))

    def _prefer_in_own_file(self, function: Declaration) -> None:
        """Scripts that never run together may each have a function of one name."""
        reader = self._reader
        if reader.scope.holds_members and not function.is_conditional:
            binding = reader.bind(function.name, reader.scope.start)
            binding.declaration, binding.spaces = function, CALL

    def declare_definition(self, node: Node, parts: Parts, variant: str) -> None:
        reader = self._reader
        reader.declare_definition(node, parts, variant)
        owner, doc = reader.scope.owner, self._docs.of(node)
        if owner.node != node:
            return
        for template in filter(None, map(TEMPLATE.match, doc.all("template"))):
            if template[1] not in reader.scope.bindings:
                parameter = reader.add_type_parameter(template[1], node)
                self._add_documented_base(parameter, template[2] or "", node)
        if owner.role == "type":
            self._add_bases(owner, node, doc)
            self._add_documented_members(owner, doc)
        else:
            self._functions.add_result(owner, doc)

    def declare_anonymous(self, node: Node, parts: Parts, variant: str) -> None:
        reader, holder = self._reader, node.parent or node
        class_ = reader.declare("new class", "type", node, "class")
        if base := parent_of(class_):
            class_.name = f"new {reader.names_in(base)[-1]}"
        class_.placement, class_.signature, class_.visibility = "none", class_.name, "private"
        reader.open_scope(node, class_)
        self._add_bases(class_, holder, self._docs.of(holder))
        value = reader.instance_of(partial(reader.exact_type, class_))
        reader.set_value(holder.parent or holder, value)

    def _add_bases(self, owner: Declaration, node: Node, doc: Docblock) -> None:
        """A trait's members hide the parent's, which hide those of the interfaces."""
        reader = self._reader
        for use in reader.children(node.child_by_field_name("body")):
            if use.type == "use_declaration":
                self._use_traits(owner, use)
        for clause in node.named_children:
            relation = CLAUSES.get(clause.type)
            for base in reader.children(clause) if relation else ():
                self._add_base(owner, base, relation or "", doc.all(relation or ""))
        if owner.kind == "enum":
            reader.add_base(
                owner, partial(reader.build.library_type, "UnitEnum"), "delegates", node
            )
        for mixin in doc.all("mixin"):
            self._add_documented_base(owner, mixin, node)

    def _add_base(self, owner: Declaration, base: Node, relation: str, tags: list[str]) -> None:
        """A tag such as `@extends Repository<User>` gives a base its type arguments."""
        name = self._reader.names_in(base)[-1]
        applied = next((t for t in tags if t.partition("<")[0].rpartition("\\")[2] == name), "")
        type_: LazyType = base
        if "<" in applied:
            type_ = partial(self._applied, base, split_type(applied)[0], owner.node)
        self._reader.add_base(owner, type_, relation, base)

    def _applied(self, base: Node, documented: str, at: Node) -> Type:
        arguments = (part for part in self._types.documented(documented, at) if part[0])
        return (*self._reader.type_of(base), *arguments)

    def _add_documented_base(self, owner: Declaration, tag: str, at: Node) -> None:
        if type_ := self._types.declared(None, split_type(tag)[0], at):
            self._reader.add_base(owner, type_, "delegates", at)

    def _use_traits(self, owner: Declaration, use: Node) -> None:
        reader = self._reader
        traits = [child for child in reader.children(use) if child.type != "use_list"]
        for trait in traits:
            self._add_base(owner, trait, "implements", self._docs.of(use).all("use"))
        last = use.children[-1]
        for clause in reader.children(last) if last.type == "use_list" else ():
            source, *rest = reader.children(clause) or [clause]
            written = reader.children(source) or [source]
            name = written[-1] if clause.type == "use_instead_of_clause" else [source, *rest][-1]
            for trait in written[:-1] or traits if name.type == "name" else ():
                alias = reader.declare(reader.text(name), "alias", clause)
                alias.target = partial(self._method_path, trait, reader.text(written[-1]))

    def _method_path(self, trait: Node, name: str) -> int | None:
        type_ = self._reader.type_of(trait)
        return self._reader.build.extend(type_[0][1], [name], CALL) if type_ else None

    def _add_documented_members(self, owner: Declaration, doc: Docblock) -> None:
        """These carry types and are no symbols, since no code declares them."""
        reader, node = self._reader, owner.node
        for written, rest in map(split_type, doc.all("property")):
            if variable := VARIABLE.match(rest):
                member = reader.declare(variable[1][1:], "value", node)
                member.type, member.preference = self._types.declared(None, written, node), 1
        for method in filter(None, map(MAGIC_METHOD.match, doc.all("method"))):
            member = reader.declare(method[2], "function", node)
            member.type, member.preference = self._types.declared(None, method[1] or "", node), 1
        for alias in filter(None, map(TYPE_ALIAS.match, doc.all("type"))):
            type_ = reader.declare_nameless(node)
            type_.base_lookup = "each"
            self._add_documented_base(type_, alias[2], node)
            binding = reader.bind(alias[1], node.start_byte)
            binding.declaration, binding.spaces = type_, TYPE
