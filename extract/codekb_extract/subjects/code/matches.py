"""Runs a language's query over a file, and pairs each match with the hooks that it calls."""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from tree_sitter import Node, Query, QueryCursor

from codekb_extract.subjects.code import limits
from codekb_extract.subjects.code.calls import CallPass
from codekb_extract.subjects.code.declarations import ROLES
from codekb_extract.subjects.code.queries import compiled
from codekb_extract.subjects.code.scopes import Parts

Hook = Callable[[Node, Parts, str], None]
Reading = tuple[Hook, Node, Parts, str]
"""A hook of the second pass, and its arguments."""
Declaring = tuple[int, int, int, int, Hook, Node, Parts, str]
"""The same for the first pass, after its sort key: start, negated end, pattern and order."""
Action = tuple[str, str, str, Hook | None, Hook | None]
"""A main capture, its verb and variant, and its hook in each pass."""
NO_ACTION: Action = "", "", "", None, None


class Hooks:
    """The methods of a reader and its collaborators. Of two with one name, the later wins."""

    def __init__(self, holders: Sequence[object]) -> None:
        self.holders = holders
        self._positions, self.verbs = _survey(tuple(map(type, holders)))

    def get(self, name: str) -> Any:
        position = self._positions.get(name)
        return None if position is None else getattr(self.holders[position], name)


@cache
def _survey(classes: tuple[type, ...]) -> tuple[dict[str, int], frozenset[str]]:
    """Which class has each method, and the verbs that have a method for either pass."""
    positions = {name: position for position, holder in enumerate(classes) for name in dir(holder)}
    verbs = (name.partition("_")[2] for name in positions if name.startswith(("declare_", "read_")))
    return positions, frozenset(verbs)


@cache
def checked_query(grammar: str, files: tuple[Path, ...], verbs: frozenset[str]) -> Query:
    """A misspelt capture would match nothing in silence, so it is refused."""
    query, patterns = compiled(grammar, files)
    for pattern in patterns:
        place = f"{files[0].name}, line {pattern.line}"
        captures = [capture.partition(".") for capture in pattern.captures]
        if not any(verb in verbs for verb, _, _ in captures):
            raise ValueError(f"{place}: expected one of @{' @'.join(sorted(verbs))}")
        if any(verb == "definition" and kind not in ROLES for verb, _, kind in captures):
            raise ValueError(f"{place}: a definition's kind is one of {' '.join(ROLES)}")
    return query


def find_matches(
    reader: CallPass, query: Query, hooks: Hooks
) -> tuple[list[Declaring], list[Reading]]:
    """The matches for each pass. Outer nodes come first, then the query's own order."""
    cursor = QueryCursor(query)
    cursor.set_max_start_depth(limits.MAX_DEPTH)
    actions = [NO_ACTION] * query.pattern_count
    declarations: list[Declaring] = []
    readings: list[Reading] = []
    ignored, members, calls = reader.ignored, reader.members, reader.calls
    for pattern, parts in cursor.matches(reader.file.node):
        capture, verb, variant, declare, read = actions[pattern]
        nodes = parts.get(capture)
        if nodes is None:
            for capture in parts:
                verb, _, variant = capture.partition(".")
                if verb in hooks.verbs:
                    break
            else:
                continue
            nodes = parts[capture]
            declare, read = hooks.get(f"declare_{verb}"), hooks.get(f"read_{verb}")
            actions[pattern] = capture, verb, variant, declare, read
        if "name" in parts:
            for name in parts["name"]:
                ignored.add(name.id)
        for node in nodes:
            if declare is not None:
                start, end, order = node.start_byte, -node.end_byte, len(declarations)
                declarations.append((start, end, pattern, order, declare, node, parts, variant))
            if read is not None:
                readings.append((read, node, parts, variant))
                if verb == "reference":  # By far the commonest.
                    continue
                if verb == "member":
                    members[node.id] = parts
                elif verb == "call":
                    calls[node.id] = parts, variant
                    ignored.add(parts["callee"][0].id)
                elif verb == "comment":
                    reader.comments.append(node)
    declarations.sort()
    return declarations, readings
