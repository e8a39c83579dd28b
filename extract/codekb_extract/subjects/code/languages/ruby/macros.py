"""The calls that declare something: Ruby's own, and those of Active Support and Active Record."""

import re
from collections.abc import Callable
from functools import partial

import inflection
from tree_sitter import Node

from codekb_extract.subjects.code.expressions import Type
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.ruby import yard
from codekb_extract.subjects.code.languages.ruby.methods import Methods
from codekb_extract.subjects.code.languages.ruby.selves import Self, Selves
from codekb_extract.subjects.code.languages.ruby.syntax import (
    CONSTANT_PATH,
    CONSTANTS,
    SIDES,
    arguments,
    word,
)
from codekb_extract.subjects.code.scopes import Parts
from codekb_extract.subjects.code.tables import INSTANCE, STATIC

VISIBILITIES = ("public", "protected", "private")
CALLBACK = re.compile(
    r"((skip|prepend|append)_)?(before|after|around)_\w+|validates?|helper_method|rescue_from"
)
Macro = Callable[[str, Node, list[Node], dict[str, Node]], None]


class Macros:
    def __init__(self, reader: Language, selves: Selves, methods: Methods) -> None:
        self._reader, self._selves, self._methods = reader, selves, methods
        self._macros: dict[str, Macro] = {
            **dict.fromkeys(("include", "prepend", "extend"), self._mix_in),
            **dict.fromkeys(
                ("attr", "attr_reader", "attr_writer", "attr_accessor"), self._attributes
            ),
            **dict.fromkeys(VISIBILITIES, self._visibility),
            **dict.fromkeys(("define_method", "define_singleton_method", "scope"), self._define),
            **dict.fromkeys(("class_methods", "included"), self._concern),
            **dict.fromkeys(("delegate", "def_delegator", "def_delegators"), self._delegate),
            **dict.fromkeys(("belongs_to", "has_one"), self._association),
            **dict.fromkeys(("has_many", "has_and_belongs_to_many"), self._association),
            "alias_method": self._alias,
        }

    def declare_call(self, node: Node, parts: Parts, variant: str) -> None:
        reader, method = self._reader, parts["callee"][0]
        if method.start_byte != node.start_byte:
            return
        name, scope = reader.text(method), reader.scope
        if name in ("require", "require_relative", "autoload"):
            self._require(name, node)
        elif scope.holds_members and scope.owner.role == "type":
            macro = self._callback if CALLBACK.fullmatch(name) else self._macros.get(name)
            if macro:
                macro(name, node, *arguments(reader, node))

    def declare_section(self, node: Node, parts: Parts, variant: str) -> None:
        self._selves.section(node).visibility = self._reader.text(node)

    def _require(self, name: str, call: Node) -> None:
        reader = self._reader
        for path in filter(None, [word(reader, n) for n in arguments(reader, call)[0][-1:]]):
            path = path.removesuffix(".rb")
            specifier = f"./{path}.rb" if name == "require_relative" else path
            if not path.startswith(".") or name == "require_relative":
                reader.add_import(reader.build.module(specifier), call)

    def _names(self, given: list[Node]) -> list[tuple[str, Node]]:
        return [(name, node) for node in given if (name := word(self._reader, node))]

    def _mix_in(self, name: str, call: Node, given: list[Node], options: dict[str, Node]) -> None:
        """The last module to be included is searched first, and the superclass after them all."""
        reader, class_ = self._reader, self._reader.scope.owner
        is_base = name != "extend" and self._selves.section(call).side == INSTANCE
        for module in reversed(given):
            if module.type in CONSTANTS:
                base = class_, module, "implements" if is_base else "delegates", module
                reader.bases.insert(0 if is_base else len(reader.bases), base)

    def _attributes(self, name: str, call: Node, given: list[Node], _: dict[str, Node]) -> None:
        for attribute, node in self._names(given):
            written = f"{attribute}=" if name == "attr_writer" else attribute
            declared = self._methods.add_attribute(written, node, writes=name == "attr_accessor")
            declared.signature = f"{name} :{attribute}"

    def _visibility(self, name: str, call: Node, given: list[Node], _: dict[str, Node]) -> None:
        class_ = self._reader.scope.owner
        for method, _node in self._names(given):
            for declared in self._methods.defined.get((class_, method), ()):
                declared.visibility = name
        if any(node.type in ("method", "call") for node in given):  # As in `private def total`.
            self._selves.open_section(call, self._selves.section(call).side)
            self._selves.section(call).visibility = name

    def _alias(self, name: str, call: Node, given: list[Node], _: dict[str, Node]) -> None:
        self._methods.add_synonym([name for name, _node in self._names(given)], call)

    def _define(self, name: str, call: Node, given: list[Node], _: dict[str, Node]) -> None:
        reader = self._reader
        body = call.child_by_field_name("block") or next(
            (n for n in given if n.type == "lambda"), None
        )
        if body is None or not given or not (defined := word(reader, given[0])):
            return
        side = self._selves.section(call).side if name == "define_method" else STATIC
        method = self._methods.add(defined, call, side)
        method.signature = f"{name} :{defined}"
        self._methods.open(method, body, side)
        if name == "scope":
            method.type = lambda: yard.as_class(reader.self_type(method.parent))

    def _concern(self, name: str, call: Node, given: list[Node], _: dict[str, Node]) -> None:
        """These blocks of a concern go on with the body of the class that includes it."""
        if block := call.child_by_field_name("block"):
            self._methods.bodies.add(block.id)
            self._selves.open_section(call, STATIC if name == "class_methods" else INSTANCE)

    def _delegate(self, name: str, call: Node, given: list[Node], options: dict[str, Node]) -> None:
        reader, names = self._reader, self._names(given)
        holder = (
            word(reader, options.get("to") if name == "delegate" else given[0]) if given else None
        )
        side, prefix = self._selves.section(call).side, options.get("prefix")
        if not holder or not side:
            return
        start = f"{word(reader, prefix) or holder}_" if prefix and prefix.type != "false" else ""
        pairs = [(start + sent, sent, node) for sent, node in names[name != "delegate" :]]
        if name == "def_delegator" and len(pairs) == 2:
            pairs = [(pairs[1][0], pairs[0][1], pairs[1][2])]
        for own, sent, node in pairs:
            method = self._methods.add(own, node, side)
            method.signature = f"{name} :{own}"
            method.values.append(
                partial(self._forward, Self(method.parent, side), holder, sent, node)
            )

    def _forward(self, self_: Self, holder: str, sent: str, node: Node) -> int | None:
        reader, target = self._reader, self._selves.member(self_, holder)
        if not holder.startswith("@"):
            reader.mention(target, holder, node)
            target = reader.build.result(target)
        callee = reader.build.member(target, sent, SIDES)
        reader.mention(callee, sent, node)
        return reader.build.result(callee)

    def _association(
        self, name: str, call: Node, given: list[Node], options: dict[str, Node]
    ) -> None:
        """A collection of records answers to the methods of their class, and so stands as it."""
        reader, is_many = self._reader, name.endswith("many")
        for association, _node in self._names(given[:1]):
            method = self._methods.add(association, call, INSTANCE)
            method.signature = f"{name} :{association}"
            setter = reader.declare(f"{association}=", "alias", call)
            setter.target = partial(reader.path_to, method)
            single = inflection.singularize(association) if is_many else association
            class_name = word(reader, options.get("class_name")) or inflection.camelize(single)
            is_known = "class_name" in options or not options.keys() & {"polymorphic", "source"}
            if is_known and CONSTANT_PATH.fullmatch(class_name):
                method.type = partial(self._records, class_name, call, is_many=is_many)

    def _records(self, class_name: str, at: Node, *, is_many: bool) -> Type:
        type_ = self._reader.type_of(yard.documented(self._reader, class_name, at))
        return yard.as_class(type_) if is_many else type_

    def _callback(self, name: str, call: Node, given: list[Node], options: dict[str, Node]) -> None:
        """The class refers to the methods that it has run around its own."""
        reader, self_ = self._reader, Self(self._reader.scope.owner, INSTANCE)
        conditions = [options[key] for key in ("if", "unless", "with") if key in options]
        for node in conditions if name == "validates" else given + conditions:
            if node.type == "simple_symbol":
                reader.deferred.append(partial(self._mention, self_, node))

    def _mention(self, self_: Self, symbol: Node) -> None:
        name = self._reader.text(symbol)[1:]
        self._reader.mention(self._selves.member(self_, name), name, symbol)
