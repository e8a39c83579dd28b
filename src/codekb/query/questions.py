"""Questions about what calls, extends and depends on what."""

from collections.abc import Sequence

from codekb.errors import InputError
from codekb.query.answer import Answer
from codekb.query.history import HistoryQueries
from codekb.query.names import Node, ids_of
from codekb.quoting import literal

MOST_LISTED = 5
EXTENSIBLE = ("class", "interface", "trait", "struct", "record", "method", "Model", "View")


class Questions(HistoryQueries):
    def callers(self, name: str) -> Answer:
        """What calls it: directly, through a base or an interface, or by passing it on."""
        nodes = self.nodes_named(name)
        return Answer(
            self._call("callers", ids_of(nodes)), outward=False, notes=self._blind_spots(nodes)
        )

    def callees(self, name: str) -> Answer:
        """What it calls."""
        subject = literal(self._subject(name))
        notes = self._unresolved(
            f"type = 'CALLS' and node_id in (from with_members({subject}))",
            "unresolved calls in it",
        )
        return Answer(self.sql(f"from callees({subject})"), outward=True, notes=notes)

    def implementations(self, name: str) -> Answer:
        """Its subtypes or overrides, at any depth. It may be a type from outside the graph."""
        # A field or a section may share the name of a base from outside.
        if not any(row["kind"] in EXTENSIBLE for row in self._lookup("named", name).dicts()):
            note = f"{name} is not in the graph; these name it as a base."
            if outside := Answer(self._call("implementations", name), outward=False, notes=[note]):
                return outside
        nodes = self.nodes_named(name)
        notes = self._unresolved(
            f"type in ('EXTENDS', 'IMPLEMENTS') and name = {literal(nodes[0]['short_name'])}",
            "unresolved bases of this name",
        )
        return Answer(self._call("implementations", ids_of(nodes)), outward=False, notes=notes)

    def dependencies(self, name: str, depth: int = 3) -> Answer:
        """What it and its members use, call and extend, up to `depth` steps away."""
        subject = literal(self._subject(name))
        rows = self.sql(f"from dependencies({subject}, max_depth := {_depth(depth)})")
        return Answer(rows, outward=True)

    def impact(self, name: str, depth: int | None = None) -> Answer:
        """All that a change to it can reach, with tests marked."""
        nodes = self.nodes_named(name)
        rows = self.sql(f"from impact({literal(ids_of(nodes))}, max_depth := {_depth(depth)})")
        return Answer(rows, outward=False, notes=self._blind_spots(nodes))

    def impact_since(self, ref: str, depth: int | None = None) -> Answer:
        """All that the working tree's changes since `ref` can reach."""
        changes = self.changed_since(ref)
        rows = changes.dicts()
        ids = [row["id"] for row in rows if row["id"]]
        removed = [row["short_name"] for row in rows if row["change"] == "removed"]
        reached = self.sql(f"""
            from impact_of(
                {literal(ids)}, max_depth := {_depth(depth)}, removed_names := {literal(removed)}
            )
        """)
        names = [f"{row['name']} ({row['change']})" for row in rows]
        notes = [f"Changed since {ref}: {_some(names)}", *changes.notes]
        return Answer(reached, outward=False, notes=notes)

    def path(self, start: str, end: str) -> Answer:
        """A shortest chain of calls and other dependencies from `start` to `end`."""
        rows = self._call("path", self._subject(start), self._subject(end))
        return Answer(rows, outward=True)

    def _blind_spots(self, nodes: list[Node]) -> list[str]:
        """What the graph could not link, so that an empty answer can be trusted or not."""
        word = nodes[0]["short_name"]
        notes = self._unresolved(f"name = {literal(word)}", f"unresolved references named {word}")
        paths = [path for _, path in self._call("mentions", word)]
        notes.append(f"Unparsed files that mention it: {_some(paths)}")
        unread = self.sql(f"""
            select distinct files.path from kb_nodes as files
            semi join kb_problems using (repo, path) anti join kb_spans on files.id = node_id
            where files.type = 'File' and files.language = {literal(nodes[0]["language"])}
            order by 1
        """)
        if unread:
            notes.append(
                f"Files of its language that were not read: {_some([p for (p,) in unread])}"
            )
        return notes

    def _unresolved(self, condition: str, what: str) -> list[str]:
        query = (
            f"select reason, count(*) from kb_unresolved where {condition} group by 1 order by 1"
        )
        counts: dict[str, int] = dict(self.sql(query).rows)
        reasons = ", ".join(f"{count} {reason}" for reason, count in counts.items())
        return [
            f"{what[0].upper()}{what[1:]}: {f'{sum(counts.values())} ({reasons})' if counts else 0}"
        ]


def _depth(depth: int | None) -> str:
    if depth is not None and (not isinstance(depth, int) or depth < 1):
        raise InputError(f"depth must be a whole number above 0, not {depth!r}")
    return literal(depth)


def _some(items: Sequence[str]) -> str:
    more = f" and {len(items) - MOST_LISTED} more" if len(items) > MOST_LISTED else ""
    return (", ".join(items[:MOST_LISTED]) or "none") + more
