"""Calls. A bare name that is no local variable is one too."""

from functools import cached_property

from tree_sitter import Node

from codekb_extract.subjects.code.calls import Site
from codekb_extract.subjects.code.expressions import Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.ruby.factories import STRATEGIES, Factories
from codekb_extract.subjects.code.languages.ruby.methods import Methods
from codekb_extract.subjects.code.languages.ruby.selves import MAIN, Selves
from codekb_extract.subjects.code.languages.ruby.syntax import CONSTANTS, SIDES, word
from codekb_extract.subjects.code.languages.ruby.variables import Variables
from codekb_extract.subjects.code.scopes import Parts
from codekb_extract.subjects.code.tables import CALL, STATIC

KEYWORD_LIKE = frozenset(
    """
    __dir__ __method__ alias_method attr_accessor attr_reader attr_writer autoload block_given?
    extend fail include lambda loop module_function private private_class_method private_constant
    proc protected public raise require require_relative respond_to? Array Float Integer String
    """.split()  # noqa: SIM905
)
"""Ruby's own, unless the file defines them."""
NEVER_REPLACED = frozenset(
    {"class", "is_a?", "nil?", "tap", "__send__", "public_send", "instance_eval", "instance_exec"}
)
SAME_OBJECT = ("clone", "dup", "freeze", "itself", "presence", "tap")
SENDS = ("send", "public_send", "__send__", "try", "try!", "method")
ITS_CLASS = ""
"""The member that is the class of its receiver, or the receiver if that is a class."""
NO_SITE = Site(0, None, None, ())


class Calls:
    def __init__(
        self,
        reader: Language,
        selves: Selves,
        methods: Methods,
        variables: Variables,
        factories: Factories,
    ) -> None:
        self._reader, self._selves = reader, selves
        self._methods, self._variables, self._factories = methods, variables, factories
        self._root = reader.scope.owner

    @cached_property
    def _own_names(self) -> set[str]:
        return {name for _, name in self._methods.defined}

    def site(self, node: Node, method: Node) -> Site:
        reader, name = self._reader, self._reader.text(method)
        if method.type == "super":
            reader.value_of(method)
            return NO_SITE
        receiver = node.child_by_field_name("receiver")
        if node.id in self._variables.setters:
            reader.mention(self._callee(receiver, f"{name}=", node), f"{name}=", method)
            if not self._variables.setters[node.id]:
                return NO_SITE
        if given := node.child_by_field_name("arguments"):
            self._mention_passed(node, name, receiver, given)
        if name == "new" and receiver and receiver.type in CONSTANTS:
            name = reader.names_in(receiver)[-1]
            callee = reader.build.member(reader.value_of(receiver), ITS_CLASS)
        else:
            callee = self._callee(receiver, name, node)
        return reader.add_call(callee, name, method)

    def _mention_passed(self, call: Node, name: str, receiver: Node | None, given: Node) -> None:
        """The methods that `send(:total)` and `map(&:total)` name."""
        reader, last = self._reader, given.named_child(max(given.named_child_count - 1, 0))
        if last and last.type == "block_argument" and (sent := word(reader, reader.inner(last))):
            reader.mention(
                reader.build.member(self._methods.given(call, 0), sent, SIDES), sent, last
            )
        if self._is_strategy(name, receiver):
            self._factories.made(name, call)
        if name in SENDS and (sent := word(reader, reader.inner(given))):
            reader.mention(self._callee(receiver, sent, call), sent, given)

    def _is_strategy(self, name: str, receiver: Node | None) -> bool:
        if name not in STRATEGIES or (receiver and self._reader.text(receiver) != "FactoryBot"):
            return False
        return name not in self._own_names

    def _callee(self, receiver: Node | None, name: str, at: Node) -> Value:
        reader, build = self._reader, self._reader.build
        if name in NEVER_REPLACED:
            return build.named(name, build.path("library", None, name))
        if receiver and receiver.type != "self":
            if name == "new":
                return build.member(reader.value_of(receiver), ITS_CLASS)
            return build.member(reader.value_of(receiver), name, SIDES)
        self_, defined = self._selves.at(at.start_byte), self._methods.defined
        if isinstance(found := reader.find(name, at.start_byte, CALL), list):
            return reader.bound_value(found[-1])
        if (self_.class_, name) not in defined:
            if name == "new" and self_.class_:
                return build.member(self._selves.value(self_), ITS_CLASS)
            # What a file defines outside any class, every object has. Other files may never be
            # loaded with this one, so theirs count only where nothing else can be meant.
            if own := defined.get((self._root, name)):
                return build.named(name, reader.path_to(own[-1]))
            if name in KEYWORD_LIKE:
                return build.named(name, build.path("library", None, name))
            if self_ is MAIN:
                return build.sought(name, self._root.number, CALL)
        return self._selves.member(self_, name)

    def value_of_call(self, node: Node, spaces: int) -> Value:
        reader, method = self._reader, node.child_by_field_name("method")
        if method is None or method.type == "super":
            return reader.value_of(method)
        name, receiver = reader.text(method), node.child_by_field_name("receiver")
        block, site = node.child_by_field_name("block"), reader.site(node)
        if name in SAME_OBJECT or name == "class":
            itself = reader.value_of(receiver) if receiver else self._selves.value_of_self(node, 0)
            return reader.build.member(itself, ITS_CLASS) if name == "class" else itself
        if self._is_strategy(name, receiver) and (made := self._factories.made(name, node)):
            return made
        if block and name in ("map", "collect", "filter_map"):
            return reader.build.wrap("Array", "0", reader.value_of(block))
        return reader.build.result(site.callee) if site else None

    def value_of_element_reference(self, node: Node, spaces: int) -> Value:
        return self._reader.build.result(self._callee(node.child(0), "[]", node))

    def read_bare(self, node: Node, parts: Parts, variant: str) -> None:
        reader = self._reader
        if node.id not in reader.ignored and not self._variables.find(
            reader.text(node), node.start_byte
        ):
            reader.value_of(node)

    def value_of_identifier(self, node: Node, spaces: int) -> Value:
        reader, name = self._reader, self._reader.text(node)
        if found := self._variables.find(name, node.start_byte):
            return reader.build.union([*map(reader.bound_value, found)])
        if name in ("__FILE__", "__LINE__"):
            return None
        callee = self._callee(None, name, node)
        reader.add_call(callee, name, node)
        if name in SAME_OBJECT:
            return self._selves.value_of_self(node, spaces)
        return reader.build.result(callee)

    value_of_hash_key_symbol = value_of_identifier

    def value_of_super(self, node: Node, spaces: int) -> Value:
        """It names no method, so it refers to the one that it runs."""
        reader, method = self._reader, self._reader.scope_at(node.start_byte).owner
        if method.kind not in ("method", "constructor"):
            return None
        side = STATIC if "static" in method.modifiers else self._selves.at(node.start_byte).side
        inherited = reader.build.member(
            reader.self_value(method.parent, "super"), method.name, side
        )
        reader.mention(inherited, method.name, node)
        return reader.build.result(inherited)
