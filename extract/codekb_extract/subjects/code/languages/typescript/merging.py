"""Declarations of one name that are one thing: overloads, and the parts of a merged type."""

from collections.abc import Iterable
from functools import partial

from codekb_extract.subjects.code.expressions import SELF, Type
from codekb_extract.subjects.code.languages.typescript.definitions import TypeScriptDefinitions
from codekb_extract.subjects.code.languages.typescript.types import STATIC_MEMBER
from codekb_extract.subjects.code.scopes import Declaration, LazyType
from codekb_extract.subjects.code.tables import CALL, TYPE

CALLABLE = ("function", "constructor")


class TypeScriptMerging(TypeScriptDefinitions):
    def finish(self) -> None:
        if self.is_typed:
            self._join_overloads()
        for declarations in self.named.values():
            if len(declarations) > 1:
                self._merge([d for d in declarations if d.placement != "none"])
        super().finish()

    def _join_overloads(self) -> None:
        """Signatures that an implementation follows are the head of that one symbol."""
        signatures: dict[tuple[Declaration | None, str], list[Declaration]] = {}
        for function in self.declarations:
            key = function.parent, function.name
            if function.role in CALLABLE and not function.body:
                signatures.setdefault(key, []).append(function)
            elif function.role in CALLABLE and key in signatures:
                self._absorb(function, signatures.pop(key))

    def _absorb(self, implementation: Declaration, signatures: list[Declaration]) -> None:
        implementation.start = signatures[0].start
        implementation.doc = next((d.doc for d in (implementation, *signatures) if d.doc), None)
        results = [signature.type for signature in signatures]
        implementation.type = partial(self._any_result, results, implementation.type)
        if implementation.scope and any(results):
            implementation.scope.returns.clear()
        for signature in signatures:
            signature.kind, signature.placement, signature.role = None, "none", "function"

    def _any_result(self, results: list[LazyType], otherwise: LazyType) -> Type:
        """Callers see the signatures alone. The implementation's own result is often `any`."""
        types = [*map(self.type_of, results)]
        # No signature is chosen, so where their results have different members, none is known.
        heads = {frozenset(filter(self._may_have_symbols, type_)) for type_ in types}
        if len(heads - {frozenset()}) > 1:
            return ()
        parts = dict.fromkeys(part for type_ in types for part in type_)
        return tuple(parts) or self.type_of(otherwise)

    def _may_have_symbols(self, part: tuple[str, int, str | None]) -> bool:
        """Whether it is the head of a type that is neither built in nor a type parameter."""
        at, path, slot = part
        return not at and slot in (None, SELF) and self.build.paths[path].origin != "library"

    def _merge(self, declarations: list[Declaration]) -> None:
        signatures = [d for d in declarations if d.role in CALLABLE and not d.body]
        for position, signature in enumerate(signatures if len(signatures) > 1 else ()):
            signature.is_overloadable, signature.preference = True, position

        # The class stands for its parts, or else the first interface, and lends from the others.
        types = [d for d in declarations if d.role in ("type", "module")]
        types.sort(key=lambda part: (part.kind != "class", part.role == "module"))
        for position, part in enumerate(types[1:], 1):
            part.preference = position
            if types[0].spaces != TYPE or part.role != "module":
                self.add_base(types[0], partial(self.self_type, part), "delegates", part.node)
            if types[0].kind == "class" and part.role == "module" and part.scope:
                self._make_static(part, part.scope.members)
        if any(part.role == "module" for part in types):
            for function in declarations:
                if function.role == "function":
                    function.spaces, function.preference = CALL, -1

    def _make_static(self, namespace: Declaration, names: Iterable[str]) -> None:
        for name in names:
            for member in self.named.get((namespace, name), ()):
                if member.role in ("function", "value"):
                    member.spaces = STATIC_MEMBER
