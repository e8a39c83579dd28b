"""Runs a language's query over a file, and pairs each match with the hooks that it calls."""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, cast

from tree_sitter import Node, QueryCursor

from codekb_extract.subjects.code import limits
from codekb_extract.subjects.code.calls import CallPass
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


def hooks(holders: Sequence[object], prefix: str) -> dict[str, Any]:
    """The methods that start with `prefix`, by the rest of their names. Later holders win."""
    found = _hook_names(tuple(map(type, holders)), prefix)
    return {rest: getattr(holders[position], name) for rest, position, name in found}


@cache
def _hook_names(classes: tuple[type, ...], prefix: str) -> list[tuple[str, int, str]]:
    return [
        (name.removeprefix(prefix), position, name)
        for position, holder in enumerate(classes)
        for name in dir(holder)
        if name.startswith(prefix)
    ]


@cache
def _check(grammar: str, files: tuple[Path, ...], verbs: frozenset[str]) -> None:
    for pattern in compiled(grammar, files)[1]:
        if verbs.isdisjoint(capture.partition(".")[0] for capture in pattern.captures):
            expected = " ".join(f"@{verb}" for verb in sorted(verbs))
            raise ValueError(f"{files[0].name}, line {pattern.line}: expected one of {expected}")


def find_matches(
    reader: CallPass, grammar: str, files: tuple[Path, ...], holders: Sequence[object]
) -> tuple[list[Declaring], list[Reading]]:
    """The matches for each pass. Outer nodes come first, then the query's own order."""
    declarers, readers = hooks(holders, "declare_"), hooks(holders, "read_")
    verbs = frozenset((*declarers, *readers))
    _check(grammar, files, verbs)
    query, patterns = compiled(grammar, files)
    cursor = QueryCursor(query)
    cursor.set_max_start_depth(limits.MAX_DEPTH)
    actions = [NO_ACTION] * len(patterns)
    declarations: list[Declaring] = []
    readings: list[Reading] = []
    ignored, members, calls = reader.ignored, reader.members, reader.calls
    for pattern, parts in cursor.matches(reader.file.node):
        capture, verb, variant, declare, read = actions[pattern]
        nodes = parts.get(capture)
        if nodes is None:
            for capture in parts:
                verb, _, variant = capture.partition(".")
                if verb in verbs:
                    break
            else:
                continue
            declare, read, nodes = declarers.get(verb), readers.get(verb), parts[capture]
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
