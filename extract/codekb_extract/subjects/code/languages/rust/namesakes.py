"""Members of one name, which several impls may give one type."""

import re
from collections import defaultdict
from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.descriptions import one_line
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.rust.catalog import Catalog
from codekb_extract.subjects.code.languages.rust.forms import BORROWED, BY_FORM, OWNED, form_of_type
from codekb_extract.subjects.code.languages.rust.library import METHOD
from codekb_extract.subjects.code.languages.rust.syntax import (
    field,
    segments,
    trait_of,
    type_arguments,
)
from codekb_extract.subjects.code.scopes import Binding, Declaration, Scope

FRAGMENT = re.compile(r"[^$<(\[]*\$(?!crate\b)")


def rank_methods(reader: Language, catalog: Catalog) -> None:
    """Say which method wins, and give each the names by which a call can pass over the others."""
    methods = [d for d in reader.declarations if d.kind == "method"]
    inherent = {_member_key(method): method for method in methods if not trait_of(method.parent)}
    for method in methods:
        if trait_of(method.parent) and (own := inherent.get(_member_key(method))):
            _hide(method, own)
        if method.is_overloadable and method.scope:
            _widen_fragments(reader, method.scope)
        if method.parent and method.parent.kind in ("impl", "trait"):
            _add_second_names(reader, catalog, method, method.parent)


def _member_key(method: Declaration) -> tuple[object, ...]:
    block = method.parent or method
    return block.parent, block.role, block.name, method.name


def _hide(function: Declaration, own: Declaration) -> None:
    """A type's own function hides a trait's, except after a dot if it takes no `self`."""
    function.is_overloadable = False
    is_only_method = function.spaces & METHOD and not own.spaces & METHOD
    function.spaces = METHOD if is_only_method else own.spaces


def _widen_fragments(reader: Language, function: Scope) -> None:
    """A macro's `$type` may be anything, so it fits worse than a type that is spelled."""
    for parameter in function.parameters:
        if isinstance(parameter.type, Node) and FRAGMENT.match(reader.text(parameter.type)):
            reader.deferred.append(partial(reader.type_of, parameter.type))
            parameter.type = partial(reader.build.library_type, "Object")


def _add_second_names(
    reader: Language, catalog: Catalog, method: Declaration, owner: Declaration
) -> None:
    """`Debug::fmt` for a call that knows the trait, `from owned` for one that knows the form."""
    trait = field(owner.node, "name" if owner.kind == "trait" else "trait")
    if names := segments(reader, trait):
        add_second_name(reader, method, f"{names[-1]}::{method.name}")
        catalog.trait_functions[owner.name, method.name].append(method)
    if trait and owner.kind == "impl" and names[-1:] in (["From"], ["TryFrom"], ["FromStr"]):
        _add_conversion(reader, method, next(iter(type_arguments(reader, trait)), None))
    if method.name in BY_FORM:
        takes_self = method.name == "into_iter"
        given = next(iter(type_arguments(reader, trait) if trait else ()), None)
        given = field(owner.node, "type") if takes_self else given
        for form in (BORROWED, OWNED):
            fits = trait is None or form_of_type(reader, given) in (form, None)
            if fits or takes_self:
                add_second_name(reader, method, method.name + form).preference += 2 * (not fits)


def implied_name(name: str) -> str:
    """The name by which `into` and its kin find a conversion."""
    return f"implied {name}"


def _add_conversion(reader: Language, method: Declaration, given: Node | None) -> None:
    """The library converts too, as from a type to itself, so a function that takes all competes."""
    if method.name == "from_str":
        add_second_name(reader, method, implied_name(method.name))
        return
    other = reader.declare(implied_name("other"), "function", method.node, parent=method.parent)
    other.placement, other.scope = "none", Scope(0, 0, 0, None, other, method.node)
    other.is_overloadable = True
    anything = partial(reader.build.library_type, "Object")
    other.scope.parameters.append(Binding("value", 0, 0, type=anything))
    for form in ("", BORROWED, OWNED):
        if not form or form_of_type(reader, given) in (form, None):
            for function in (method, other):
                add_second_name(reader, function, implied_name(method.name + form))


def add_second_name(reader: Language, function: Declaration, name: str) -> Declaration:
    alias = reader.declare(name, "alias", function.node, parent=function.parent)
    alias.target, alias.preference = reader.path_to(function), function.preference
    return alias


def label_namesakes(reader: Language) -> None:
    """Name symbols as in `Pot.fmt(Debug)` and `Pot.size(field)`, so that few need an ordinal."""
    by_name = defaultdict(list)
    for symbol in reader.declarations:
        if symbol.kind and symbol.parent:
            by_name[_qualified(reader, symbol, symbol.parent)].append(symbol)
    for namesakes in by_name.values():
        has_function = any(symbol.role == "function" for symbol in namesakes)
        for symbol in namesakes if len(namesakes) > 1 else ():
            if trait := trait_of(symbol.parent):
                symbol.label = f"{symbol.name}({one_line(reader.text(trait))})"
            elif has_function and symbol.role != "function":
                symbol.label = f"{symbol.name}({symbol.kind})"


def _qualified(reader: Language, symbol: Declaration, parent: Declaration) -> tuple[object, ...]:
    """What a symbol's qualified name will be made of."""
    scope = symbol.scope if symbol.is_overloadable else None
    types = [parameter.type for parameter in scope.parameters] if scope else []
    texts = (reader.text(type_) for type_ in types if isinstance(type_, Node))
    return parent.parent, parent.name, symbol.label or symbol.name, *texts
