"""The implicit receivers: each `this` whose members a bare name can mean."""

from functools import partial
from typing import NamedTuple

from codekb_extract.subjects.code.evaluation import READ, EvaluationPass
from codekb_extract.subjects.code.expressions import Value
from codekb_extract.subjects.code.scopes import Declaration, LazyType, LazyValue, Scope, reaching

THIS = "this"


class Receiver(NamedTuple):
    value: int
    label: str
    """What `this@label` calls it."""
    scope: Scope
    is_certain: bool
    """Whether there is one. Only its callee's signature says whether a lambda has a receiver."""
    is_static: bool = False
    """Whether it is a class around a nested one, which sees its types and not its instance."""


class Receivers:
    def __init__(self, reader: EvaluationPass) -> None:
        self._reader = reader
        self._declared: dict[Scope, tuple[LazyValue, str, bool]] = {}
        self.companions: dict[Declaration, Declaration] = {}
        """The companion object of each class that has one."""
        self._own: dict[Scope, Receiver | None] = {}

    def add(self, extended: LazyType, label: str) -> None:
        """The function or the property in hand extends a type."""
        value = partial(self._reader.instance_of, extended)
        self._declared[self._reader.scope] = value, label, True

    def add_to_lambda(self, value: LazyValue, label: str, *, is_certain: bool) -> None:
        self._declared[self._reader.scope] = value, label, is_certain

    def at(self, position: int) -> list[Receiver]:
        """The innermost comes first. One that a test has narrowed is also there as that type."""
        reader, found, is_nested = self._reader, [], False
        scope: Scope | None = reader.scope_at(position)
        while scope:
            for test in reaching(scope.bindings.get(THIS, []), position, READ):
                if (value := reader.bound_value(test)) is not None:
                    found.append(Receiver(value, "", scope, True))
            if scope not in self._own:
                self._own[scope] = None
                self._own[scope] = self._receiver(scope)
            if receiver := self._own[scope]:
                is_class = receiver.scope.node.type == "class_declaration"
                found.append(
                    receiver._replace(is_static=True) if is_nested and is_class else receiver
                )
            is_nested = is_nested or self._is_nested(scope)
            scope = scope.outer
        return found

    @staticmethod
    def _is_nested(scope: Scope) -> bool:
        is_member = scope.holds_members and scope.outer and scope.outer.holds_members
        is_named_type = scope.owner.role == "type" and scope.owner.placement != "none"
        return bool(is_member and is_named_type) and "inner" not in scope.owner.modifiers

    def _receiver(self, scope: Scope) -> Receiver | None:
        value: Value = None
        if scope in self._declared:
            lazy, label, is_certain = self._declared[scope]
            value = self._reader.value_of(lazy)
        elif scope.holds_members and scope.owner.role == "type":
            value, label, is_certain = self._reader.self_value(scope.owner), scope.owner.name, True
        return None if value is None else Receiver(value, label, scope, is_certain)

    def is_unknown_at(self, position: int) -> bool:
        """Whether the innermost receiver is certainly there, and of an unknown type."""
        scope: Scope | None = self._reader.scope_at(position)
        while scope and not self._own.get(scope):
            if scope in self._declared and self._declared[scope][2]:
                return True
            scope = scope.outer
        return False
