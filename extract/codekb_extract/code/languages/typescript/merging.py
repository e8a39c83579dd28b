"""Declarations of one name that are one thing: overloads, and the parts of a merged type."""

from functools import partial

from codekb_extract.code.expressions import Type
from codekb_extract.code.languages.typescript.definitions import TypeScriptDefinitions
from codekb_extract.code.languages.typescript.types import INSTANCE, STATIC
from codekb_extract.code.scopes import Declaration, LazyType
from codekb_extract.code.tables import CALL, TYPE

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
        for signature in signatures:
            signature.kind, signature.placement, signature.role = None, "none", "function"

    def _any_result(self, results: list[LazyType], otherwise: LazyType) -> Type:
        """Callers see the signatures alone. The implementation's own result is often `any`."""
        parts = dict.fromkeys(part for result in results for part in self.type_of(result))
        return tuple(parts) or self.type_of(otherwise)

    def _merge(self, declarations: list[Declaration]) -> None:
        signatures = [d for d in declarations if d.role in CALLABLE and not d.body]
        for position, signature in enumerate(signatures if len(signatures) > 1 else ()):
            signature.is_overloadable, signature.preference = True, position

        statics = [d for d in declarations if "static" in d.modifiers]
        if 0 < len(statics) < len(declarations):
            for member in declarations:
                member.spaces = STATIC if member in statics else INSTANCE

        # The class stands for its parts, or else the first interface, and lends from the others.
        types = [d for d in declarations if d.role in ("type", "module")]
        types.sort(key=lambda part: (part.kind != "class", part.role == "module"))
        for position, part in enumerate(types[1:], 1):
            part.preference = position
            if types[0].spaces != TYPE or part.role != "module":
                self.add_base(types[0], partial(self.self_type, part), "delegates", part.node)
        if any(part.role == "module" for part in types):
            for function in declarations:
                if function.role == "function":
                    function.spaces, function.preference = CALL, -1
