"""Declarations of one name that are one thing: overloads, and the parts of a merged type."""

from functools import partial

from codekb_extract.subjects.code.declarations import CALLABLE_ROLES
from codekb_extract.subjects.code.expressions import SELF, Type
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.typescript.names import STATIC_MEMBER, Names
from codekb_extract.subjects.code.scopes import Declaration, LazyType
from codekb_extract.subjects.code.tables import CALL, TYPE


def join_overloads(reader: Language) -> None:
    """Signatures that an implementation follows are the head of that one symbol."""
    signatures: dict[tuple[Declaration | None, str], list[Declaration]] = {}
    for function in reader.declarations:
        key = function.parent, function.name
        if function.role in CALLABLE_ROLES and not function.body:
            signatures.setdefault(key, []).append(function)
        elif function.role in CALLABLE_ROLES and key in signatures:
            _absorb(reader, function, signatures.pop(key))


def _absorb(reader: Language, implementation: Declaration, signatures: list[Declaration]) -> None:
    implementation.start = signatures[0].start
    implementation.doc = next((d.doc for d in (implementation, *signatures) if d.doc), None)
    results = [signature.type for signature in signatures]
    implementation.type = partial(_any_result, reader, results, implementation.type)
    if implementation.scope and any(results):
        implementation.scope.returns.clear()
    for signature in signatures:
        signature.kind, signature.placement, signature.role = None, "none", "function"


def _any_result(reader: Language, results: list[LazyType], otherwise: LazyType) -> Type:
    """Callers see the signatures alone. The implementation's own result is often `any`."""
    types = [*map(reader.type_of, results)]
    # No signature is chosen, so where their results have different members, none is known.
    if len({_heads(reader, type_) for type_ in types} - {frozenset()}) > 1:
        return ()
    parts = dict.fromkeys(part for type_ in types for part in type_)
    return tuple(parts) or reader.type_of(otherwise)


def _heads(reader: Language, type_: Type) -> frozenset[tuple[int, str | None]]:
    """The alternatives of a type that are neither built in nor type parameters."""
    return frozenset(
        (path, slot)
        for at, path, slot in type_
        if not at and slot in (None, SELF) and reader.build.paths[path].origin != "library"
    )


def merge_namesakes(reader: Language, names: Names) -> None:
    for namesakes in names.declared.values():
        if len(namesakes) > 1:
            _merge(reader, names, [d for d in namesakes if d.placement != "none"])


def _merge(reader: Language, names: Names, declarations: list[Declaration]) -> None:
    signatures = [d for d in declarations if d.role in CALLABLE_ROLES and not d.body]
    for position, signature in enumerate(signatures if len(signatures) > 1 else ()):
        signature.is_overloadable, signature.preference = True, position

    # The class stands for its parts, or else the first interface, and lends from the others.
    types = [d for d in declarations if d.role in ("type", "module")]
    types.sort(key=lambda part: (part.kind != "class", part.role == "module"))
    for position, part in enumerate(types[1:], 1):
        part.preference = position
        if types[0].spaces != TYPE or part.role != "module":
            reader.add_base(types[0], partial(reader.self_type, part), "delegates", part.node)
        if types[0].kind == "class" and part.role == "module":
            _make_static(names, part)
    if any(part.role == "module" for part in types):
        for function in declarations:
            if function.role == "function":
                function.spaces, function.preference = CALL, -1


def _make_static(names: Names, namespace: Declaration) -> None:
    """What a namespace adds to a class are static members."""
    for name in namespace.scope.members if namespace.scope else ():
        for member in names.declared.get((namespace, name), ()):
            if member.role in ("function", "value"):
                member.spaces = STATIC_MEMBER
