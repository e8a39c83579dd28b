"""Rust's items, as symbols."""

import re
from collections import defaultdict
from functools import partial
from typing import ClassVar

from tree_sitter import Node, Parser, Tree

from codekb_extract.api.source import Source
from codekb_extract.api.syntax import grammar
from codekb_extract.subjects.code.declarations import first
from codekb_extract.subjects.code.descriptions import comment_text, one_line
from codekb_extract.subjects.code.expressions import Type
from codekb_extract.subjects.code.languages.rust import attributes
from codekb_extract.subjects.code.languages.rust.calls import SMART_POINTERS
from codekb_extract.subjects.code.languages.rust.macros import RustMacros
from codekb_extract.subjects.code.languages.rust.types import (
    POINTER_METHODS,
    associated_place,
    placed,
)
from codekb_extract.subjects.code.languages.rust.unfolding import (
    DEFINITION,
    is_thread_local,
    unfold,
)
from codekb_extract.subjects.code.languages.rust.values import METHOD
from codekb_extract.subjects.code.scopes import Declaration, Parts
from codekb_extract.subjects.code.tables import CALL, MACRO, TYPE, VALUE

VISIBILITIES = {"pub": "public", "pub(super)": "super", "pub(self)": "private"}
RECEIVER = re.compile(rb"[&\s]*(?:'\w+\s+)?(?:mut\s+)?\$?self\b")
MODIFIERS = {"function_modifiers", "unsafe", "static", "mutable_specifier"}


class Rust(RustMacros):
    family = "rust"
    grammar = "tree_sitter_rust:language"
    queries = ("rust.scm",)
    overloads = True
    spaces: ClassVar = {
        "type": TYPE,
        "module": TYPE,
        "function": CALL,
        "value": VALUE,
        "local": VALUE | CALL,
    }

    @classmethod
    def parse(cls, source: Source) -> Tree:
        return unfold(super().parse(source), source.data, Parser(grammar(cls.grammar)))

    def begin(self) -> None:
        super().begin()
        self.file.doc = self._doc(self.file.node.children, "inner")

    def _doc(self, nodes: list[Node], side: str) -> str | None:
        comments = (node for node in nodes if node.is_extra and node.child_by_field_name(side))
        return comment_text([self.text(comment) for comment in comments])

    def describe(self, declaration: Declaration, parts: Parts) -> None:
        node, above = declaration.node, attributes.preamble(declaration.node)
        marked = [child for child in above if child.type == "attribute_item"]
        declaration.name = declaration.name.removeprefix("r#")
        declaration.start = marked[0].start_byte if marked else node.start_byte
        declaration.attributes = attributes.written(above, self.data)
        declaration.doc = self._doc(above, "outer")
        declaration.is_test = attributes.is_test(declaration.attributes)
        declaration.visibility = self._visibility(declaration)
        words = (self.text(child) for child in node.children if child.type in MODIFIERS)
        declaration.modifiers = [word for word in " ".join(words).split() if word.isalpha()]
        declaration.preference = attributes.preference(declaration.attributes)
        declaration.is_overloadable = False
        parent = declaration.parent or self.file
        declaration.is_conditional = self._is_conditional(declaration, parent)
        # A glob import cannot bring in what is private, so that yields to any namesake.
        declaration.preference += declaration.visibility == "private" and parent.role != "block"
        if declaration.role == "type":
            self._describe_type(declaration)
        elif declaration.kind == "macro":
            self._describe_macro(declaration)
        if parent.role == "block":
            self._describe_member(declaration, parent)
        if declaration.kind == "method" and self._follows_dot(declaration, parent):
            declaration.spaces |= METHOD

    def _follows_dot(self, function: Declaration, parent: Declaration) -> bool:
        """An `Index` for some arrays would lend its result to all, so the library's serves."""
        if function.name == "index" and function.is_overloadable:
            type_ = parent.node.children_by_field_name("type")[0]
            if type_.type == "array_type" or parent.name == "Vec":
                return False
        parameters = self.children(function.node.child_by_field_name("parameters"))
        return any(RECEIVER.match(self.data, p.start_byte) for p in parameters[:2])

    def _is_conditional(self, declaration: Declaration, parent: Declaration) -> bool:
        """Only traits and generic impls allow namesakes in one build. A macro may hide a `cfg`."""
        if attributes.conditions(declaration.attributes):
            return True
        if declaration.kind == "impl":
            written = declaration.node.child_by_field_name("type") or declaration.node
            has_trait = declaration.node.child_by_field_name("trait")
            return not has_trait and not self.type_arguments(written)
        return parent.is_conditional if parent.kind == "impl" else parent.kind != "trait"

    def _visibility(self, declaration: Declaration) -> str | None:
        node, parent = declaration.node, declaration.parent
        if node.children[0].type == "visibility_modifier":
            return VISIBILITIES.get(self.text(node.children[0]).replace(" ", ""), "crate")
        if parent and parent.kind in ("trait", "enum"):
            return parent.visibility
        if parent and parent.node.child_by_field_name("trait"):
            return "public"
        return None if declaration.kind == "impl" else "private"

    def _describe_type(self, declaration: Declaration) -> None:
        node = declaration.node
        if declaration.kind == "type":
            self.associated[declaration.parent][declaration.name] = declaration
        else:
            self.type_names.add(declaration.name)
        if declaration.kind == "type" and declaration.name in SMART_POINTERS:
            # An alias that swaps the implementation of `Arc` keeps its functions.
            self.add_base(declaration, partial(self.build.library_type, "Box"), "delegates", node)
        if declaration.kind == "type" and (target := node.child_by_field_name("type")):
            # An alias of a pointer has the pointer's methods, and not those of its content.
            for method in sorted(POINTER_METHODS) if self.is_pointer(target) else ():
                self.declare(method, "function", node, parent=declaration).spaces = CALL | METHOD
        if declaration.kind == "trait":
            self.traits.add((declaration.name,))
        if declaration.kind == "struct" and declaration.body is None:
            declaration.spaces = TYPE | VALUE | CALL
        # A derive macro need not be a trait, so it lends members and makes no edge.
        for name in attributes.derived(declaration.attributes):
            self.add_base(declaration, partial(self._derived, name, node), "delegates", node)

    def _derived(self, name: str, node: Node) -> Type:
        is_other_type = name in self.type_names and (name,) not in self.traits
        return () if is_other_type else self.named_type([s or "::" for s in name.split("::")], node)

    def _describe_macro(self, macro: Declaration) -> None:
        macro.spaces, macro.signature, macro.label = (
            MACRO,
            f"macro_rules! {macro.name}",
            f"{macro.name}!",
        )
        if any(text.startswith("macro_export") for text in macro.attributes):
            macro.visibility, macro.attached_to = "public", self.build.module("crate")

    def _describe_member(self, member: Declaration, block: Declaration) -> None:
        """A type's own function comes before a trait's. `From<A>` and `From<B>` overload."""
        trait = block.node.child_by_field_name("trait")
        member.is_virtual &= trait is not None
        member.preference += block.preference + (trait is not None)
        # References are not told apart, and `&&T` is the rare one.
        member.preference += bool(trait and self.text(trait).count("&") > 1)
        member.is_overloadable = bool(
            trait and member.kind == "method" and self.type_arguments(trait)
        )

    def declare_attribute(self, node: Node, parts: Parts, variant: str) -> None:
        """Note the item or statement that a `cfg` keeps for other platforms."""
        if not self.data.startswith(b"#[cfg(", node.start_byte):
            return
        guarded = node.next_named_sibling
        while guarded and (guarded.is_extra or guarded.type == node.type):
            guarded = guarded.next_named_sibling
        if guarded and attributes.preference(attributes.written([node], self.data)):
            self.add_inactive(node.start_byte, guarded.end_byte)

    def declare_function(self, node: Node, parts: Parts, variant: str) -> None:
        name = parts["name"][0]
        if self.data.startswith(DEFINITION, node.start_byte):
            self.define_macro(node, parts["body"][0])
        elif name.type == "metavariable":
            self.open_scope(node, is_function=True)
        else:
            function = self.define("function", self.text(name), node, parts)
            if "async" in function.modifiers:
                type_ = first(parts, "type")
                function.return_type = one_line(self.text(type_)) if type_ else None
                function.type = partial(self._future, type_)

    def _future(self, output: Node | None) -> Type:
        at = associated_place("Output")
        return self.build.library_type("Future") + placed(at, self.type_of(output))

    def declare_static(self, node: Node, parts: Parts, variant: str) -> None:
        is_mutable = any(child.type == "mutable_specifier" for child in node.children)
        kind = "variable" if is_mutable else "constant"
        static = self.define(kind, self.text(parts["name"][0]), node, parts)
        if is_thread_local(self.data, node.start_byte):
            type_ = parts["type"][0]
            static.return_type = one_line(self.text(type_))
            static.type = lambda: self.build.library_type("LocalKey", self.type_of(type_))

    def declare_module(self, node: Node, parts: Parts, variant: str) -> None:
        around = [*self._folders(self.scope.owner)]
        module = self.define("module", self.text(parts["name"][0]), node, parts)
        if module.body:
            module.doc = module.doc or self._doc(module.body.children, "inner")
            return
        if path := attributes.module_path(module.attributes):
            specifier = f"{'inline path' if around else 'path'} {'/'.join([*around, path])}"
        else:
            specifier = f"mod {'/'.join([*around, module.name])}"
        module.role, module.target = "alias", self.build.module(specifier)
        self.add_import(module.target, node)

    def _folders(self, owner: Declaration | None) -> list[str]:
        """The folders that the inline modules around a declaration stand for."""
        if owner is None:
            return []
        own = (
            [attributes.module_path(owner.attributes) or owner.name]
            if owner.role == "module"
            else []
        )
        return self._folders(owner.parent) + own

    def declare_variant(self, node: Node, parts: Parts, variant: str) -> None:
        declaration = self.define("constant", self.text(parts["name"][0]), node, {})
        declaration.spaces, declaration.type = TYPE | VALUE | CALL, partial(self.own_type, node)

    def declare_field(self, node: Node, parts: Parts, variant: str) -> None:
        field = self.define("field", self.text(parts["name"][0]), node, parts)
        if node.parent and (prefix := self._variant_prefix(node.parent)):
            field.placement = "none"
            self.declare(prefix + field.name, "value", node).type = field.type

    def declare_positional_fields(self, node: Node, parts: Parts, variant: str) -> None:
        for position, type_ in enumerate(node.children_by_field_name("type")):
            self.declare(f"{self._variant_prefix(node)}{position}", "value", type_).type = type_

    def _variant_prefix(self, fields: Node) -> str:
        holder = fields.parent
        name = (
            holder.child_by_field_name("name") if holder and holder.type == "enum_variant" else None
        )
        return f"{self.name_of(name)}." if name else ""

    def finish(self) -> None:
        super().finish()
        namesakes = defaultdict(list)
        for declaration in self.declarations:
            if declaration.kind and declaration.parent:
                namesakes[self._qualified(declaration, declaration.parent)].append(declaration)
        for declarations in namesakes.values():
            if len(declarations) > 1:
                self._tell_apart(declarations)

    def _qualified(self, declaration: Declaration, parent: Declaration) -> tuple[object, ...]:
        """What a declaration's qualified name will be made of."""
        scope = declaration.scope if declaration.is_overloadable else None
        types = [parameter.type for parameter in scope.parameters] if scope else []
        texts = (self.text(type_) for type_ in types if isinstance(type_, Node))
        return parent.parent, parent.name, declaration.label or declaration.name, *texts

    def _tell_apart(self, namesakes: list[Declaration]) -> None:
        """Name them as in `Pot.fmt(Debug)` and `Pot.size(field)`, so that few need an ordinal."""
        has_function = any(declaration.role == "function" for declaration in namesakes)
        for declaration in namesakes:
            if declaration.parent and (
                trait := declaration.parent.node.child_by_field_name("trait")
            ):
                declaration.label = f"{declaration.name}({one_line(self.text(trait))})"
            elif has_function and declaration.role != "function":
                declaration.label = f"{declaration.name}({declaration.kind})"
