"""What a search is limited to, as a SQL query for the nodes that pass."""

from collections.abc import Sequence
from typing import TypedDict

from codekb.errors import InputError
from codekb.query.names import Names
from codekb.quoting import literal
from codekb_extract.files.zones import EDIT_POLICIES

OneOrMore = str | Sequence[str] | None


class Filters(TypedDict, total=False):
    """A hit passes every filter that is given, and any one of a filter's values."""

    language: OneOrMore
    kind: OneOrMore
    visibility: OneOrMore
    repo: OneOrMore
    module: OneOrMore
    edit_policy: OneOrMore
    only: OneOrMore
    """`symbols`, `sections` or `files`."""
    path: OneOrMore
    """What the path starts with."""
    path_contains: OneOrMore
    name: OneOrMore
    """What the bare or the qualified name starts with."""
    name_contains: OneOrMore
    within: OneOrMore
    """The name of a node that contains it, at any depth."""


COLUMNS = {
    "language": "language",
    "kind": "coalesce(kind, lower(type))",
    "visibility": "(attrs ->> 'visibility')",
    "repo": "repo",
    "module": "module",
    "edit_policy": "edit_policy",
}
# These mean something in any graph, so their absence from one is an answer and not a mistake.
ALWAYS_KNOWN = {
    "kind": (
        "class comment constant constructor enum event field file function impl interface macro "
        "method module property record section struct table trait type variable"
    ),
    "visibility": "crate internal package private protected public super",
    "edit_policy": " ".join(EDIT_POLICIES),
}
PATTERNS = {
    "path": "starts_with(path, {0})",
    "path_contains": "contains(path, {0})",
    "name": "starts_with(lower(short_name), lower({0})) or starts_with(lower(name), lower({0}))",
    "name_contains": "contains(lower(name), lower({0}))",
}
TYPES = {"symbols": "Symbol", "sections": "Section", "files": "File"}
MOST_LISTED = 25


def passing_nodes(graph: Names, filters: Filters) -> str | None:
    """A query for the ids of the nodes that pass, or None where nothing is filtered."""
    conditions = []
    for name, given in filters.items():
        if name not in Filters.__annotations__:
            known = ", ".join(Filters.__annotations__)
            raise InputError(f"there is no filter {name!r}; there are {known}")
        if values := texts_of(name, given):
            conditions.append(f"({_condition(graph, name, values)})")
    return f"select id from kb_nodes where {' and '.join(conditions)}" if conditions else None


def texts_of(name: str, given: object) -> list[str]:
    values = list(given) if isinstance(given, list | tuple | set) else [given]
    if given is not None and not all(isinstance(value, str) for value in values):
        raise InputError(f"{name} takes a string or a list of them, not {given!r:.100}")
    return [str(value) for value in values if value]


def _condition(graph: Names, name: str, values: list[str]) -> str:
    if name in COLUMNS:
        return f"{COLUMNS[name]} in {literal(_known(graph, name, values))}"
    if name == "within":
        ids = [node["id"] for value in values for node in graph.nodes_named(value)]
        return f"id in (from nodes_within({literal(ids)}))"
    if name == "only":
        if unknown := set(values) - set(TYPES):
            raise InputError(f"only takes symbols, sections or files, not {min(unknown)!r:.100}")
        return f"type in {literal([TYPES[value] for value in values])}"
    if name == "path":
        values = [from_root(graph, value) for value in values]
    return " or ".join(PATTERNS[name].format(literal(value)) for value in values)


def _known(graph: Names, name: str, values: list[str]) -> list[str]:
    """The values as the graph spells them."""
    known = set(ALWAYS_KNOWN.get(name, "").split())
    if not known.issuperset(values):
        known |= {value for (value,) in graph.sql(f"select distinct {COLUMNS[name]} from kb_nodes")}
    by_lower_case = {value.lower(): value for value in sorted(filter(None, known))}
    for value in values:
        if value.lower() not in by_lower_case:
            listed = list(by_lower_case.values())
            shown = ", ".join(listed[:MOST_LISTED] + ["..."] * (len(listed) > MOST_LISTED))
            raise InputError(f"unknown {name} {value!r:.100}; this graph has {shown or 'none'}")
    return [value if value in known else by_lower_case[value.lower()] for value in values]


def from_root(graph: Names, prefix: str) -> str:
    if prefix.startswith("/"):
        for root in sorted(map(str, graph.roots().values()), reverse=True):
            if f"{prefix}/".startswith(f"{root}/"):
                return prefix[len(root) + 1 :]
    return prefix.removeprefix("./")
