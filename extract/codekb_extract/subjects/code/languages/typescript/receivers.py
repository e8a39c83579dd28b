"""What `this` stands for."""

from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.expressions import Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.typescript.names import local
from codekb_extract.subjects.code.scopes import Binding, Declaration, Scope
from codekb_extract.subjects.code.tables import INSTANCE, STATIC


class Receivers:
    """`this` is a local name, which each class and each function but an arrow binds anew."""

    def __init__(self, reader: Language) -> None:
        self._reader = reader
        self._owners: dict[Binding, Declaration] = {}
        self._static: set[Binding] = set()

    def set_owner(self, scope: Scope | None, owner: Declaration) -> None:
        """Make the `this` that a scope binds, if any, an instance of a type of this file."""
        for this in scope.bindings.get("this", [])[:1] if scope else ():
            this.value, self._owners[this] = partial(self._reader.self_value, owner), owner

    def owner(self, this: Binding) -> Declaration | None:
        return self._owners.get(this)

    def make_static(self, method: Scope) -> None:
        """In a static method, `this` is the class."""
        self._static.update(method.bindings.get("this", ()))

    def side(self, receiver: Node | None) -> int:
        """STATIC for what is a class though its value is that of an instance, else both sides."""
        if receiver is None:
            return INSTANCE
        may_be_static = self._static and receiver.type in ("this", "super")
        if may_be_static and local(self._reader, "this", receiver) in self._static:
            return STATIC
        is_class = self._reader.data.endswith(b".constructor", 0, receiver.end_byte)
        return STATIC if is_class else INSTANCE | STATIC

    def value_of_this(self, node: Node, spaces: int) -> Value:
        this = local(self._reader, "this", node)
        return self._reader.bound_value(this) if this else None
