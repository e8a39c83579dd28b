"""From a NAME, as a user gives it, to the nodes that it means."""

import os
import re
from pathlib import Path
from typing import Any

from codekb.errors import InputError
from codekb.formats import text_table
from codekb.query.result import Result, has_rows
from codekb.query.working_tree import WorkingTrees
from codekb.quoting import literal

MOST_CANDIDATES = 30
Node = dict[str, Any]


class UnknownName(InputError):
    """No node bears the name."""


class AmbiguousName(InputError):
    """Several things bear the name. The message lists them."""


def ids_of(nodes: list[Node]) -> str:
    """A name that means exactly these nodes."""
    return ",".join(node["id"] for node in nodes)


class Names(WorkingTrees):
    """A name is bare, `Type.method`, `Type::new`, a full name, a path, `path:line` or an id."""

    def find(self, name: str) -> Result:
        """Every node that bears the name, the likeliest first."""
        found = self._lookup("find", name)
        if not found:
            raise self._unknown(name)
        return found

    def nodes_named(self, name: str) -> list[Node]:
        """The one thing that the name means: one node, or several for a partial type or a model."""
        nodes = self._meanings(name)
        if not nodes:
            raise self._unknown(name)
        if len({node["meaning"] for node in nodes}) > 1:
            raise self._ambiguous(name, {node["id"] for node in nodes})
        return nodes

    def _subject(self, name: str) -> str:
        """What to pass to a table function for this name."""
        return ids_of(self.nodes_named(name))

    def _path_subject(self, name: str) -> str:
        """As `_subject`, but a file, folder or repository goes before a symbol of its name."""
        spelled, in_repo = self._located(name)
        path = literal(spelled.removeprefix("./").rstrip("/"))
        ids = self.sql(f"""
            select id::varchar from kb_nodes
            where type in ('File', 'Directory') and path = {path} and {in_repo}
            union all
            select id::varchar from kb_repositories where {path} in (repo, '.') and {in_repo}
        """).rows
        return ids[0][0] if len(ids) == 1 else self._subject(name)

    def _meanings(self, name: str) -> list[Node]:
        """The likeliest nodes of that name, or none."""
        found = self._lookup("named", name)
        return found.dicts() if has_rows(found) else []

    def _lookup(self, function: str, name: str) -> Result:
        spelled, in_repo = self._located(name)
        return self.sql(f"from {function}({literal(spelled)}) where {in_repo}")

    def _spelled(self, name: str) -> str:
        return self._located(name)[0]

    def _located(self, name: str) -> tuple[str, str]:
        """A path on disk as one from its repository's root, and a condition for that repository."""
        if not name.strip():
            raise InputError("the name is empty")
        file = re.sub(r":[0-9]+$", "", name)
        if ("." in file or "/" in file) and os.path.exists(file):
            absolute = Path(file).resolve()
            innermost_first = sorted(self.roots().items(), key=lambda pair: pair[1], reverse=True)
            for repo, root in innermost_first:
                if absolute.is_relative_to(root):
                    inner = f"{absolute.relative_to(root).as_posix()}{name.removeprefix(file)}"
                    return inner, f"repo = {literal(repo)}"
        return name, "true"

    def _unknown(self, name: str) -> UnknownName:
        near = [row[0] for row in self._call("near_names", name)]
        hint = f"; did you mean {', '.join(near)}?" if near else ""
        return UnknownName(f"nothing is named {name!r:.200}{hint}")

    def _ambiguous(self, name: str, ids: set[str]) -> AmbiguousName:
        found = [node for node in self.find(name).dicts() if node["id"] in ids]
        rows = [
            (
                n["handle"],
                n["kind"],
                n["name"]
                if n["handle"] != n["id"]
                else f"{n['name']} in {n['repo']}/{n['path'] or ''}",
            )
            for n in found[:MOST_CANDIDATES]
        ]
        more = (
            f"\n... and {len(found) - len(rows)} more, which find lists"
            if len(found) > len(rows)
            else ""
        )
        table = text_table(("pass one of these", "kind", "name"), rows)
        return AmbiguousName(f"{name!r} is ambiguous:\n{table}{more}")
