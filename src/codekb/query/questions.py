"""Questions about what calls, extends and depends on what."""

import json
from concurrent.futures import ThreadPoolExecutor

from codekb.query.answer import Answer
from codekb.query.base import depth_literal
from codekb.query.blind_spots import BlindSpots, can_find_blind_spots, find_blind_spots, some
from codekb.query.history import HistoryQueries
from codekb.query.impact import Impact
from codekb.query.names import Node, ids_of
from codekb.query.result import Result, has_rows
from codekb.query.routes import unread_requests
from codekb.query.wiring import unread_wiring
from codekb.quoting import literal

EXTENSIBLE = ("class", "interface", "trait", "struct", "record", "method", "Model", "View")
SQL_SUFFIXES = (".sql", ".ddl", ".pgsql", ".psql")


class Questions(HistoryQueries):
    def callers(self, name: str) -> Answer:
        """What calls it: directly, through a base or an interface, or by passing it on."""
        nodes = self.nodes_named(name)
        rows = self._call("callers", ids_of(nodes))
        blind_spots = self._blind_spots(nodes, rows)
        # A type can be in use with no call, and the edges to it account for those lines.
        users = self.sql(f"""
            select src_id from kb_edges
            where dst_id in (select unnest({literal([node["id"] for node in nodes])}::uuid[]))
                and type in ('USES', 'EXTENDS', 'IMPLEMENTS')
        """)
        others = len({str(id_) for (id_,) in users} - {str(row["id"]) for row in rows.dicts()})
        notes = [f"Users that do not call it, which impact lists: {others:,}"] if others else []
        return Answer(rows, outward=False, notes=notes, blind_spots=blind_spots)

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
        if not any(row["kind"] in EXTENSIBLE for row in self._meanings(name)):
            note = f"{name} is not in the graph; these name it as a base."
            outside = Answer(self._call("implementations", name), outward=False, notes=[note])
            if has_rows(outside):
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
        rows = self.sql(f"from dependencies({subject}, max_depth := {depth_literal(depth)})")
        return Answer(rows, outward=True)

    def impact(
        self,
        name: str,
        depth: int | None = None,
        *,
        body_only: bool = False,
        editable: bool = False,
        tests: bool | None = None,
    ) -> Impact:
        """All that a change to it can reach. `editable` and `tests` filter the rows."""
        nodes = self.nodes_named(name)
        reached = self._reached(nodes, depth, body_only)
        return _filtered(reached, editable, tests, [], self._blind_spots(nodes, reached))

    def reached(self, name: str, depth: int | None = None) -> Result:
        """The rows of `impact` alone. They are no all-clear without its `blind_spots`."""
        return self._reached(self.nodes_named(name), depth, body_only=False)

    def blind_spots(self, name: str, reached: Result) -> BlindSpots:
        """What may be missing from the rows that were `reached` from it."""
        return self._blind_spots(self.nodes_named(name), reached)

    def impact_since(
        self,
        ref: str,
        depth: int | None = None,
        *,
        editable: bool = False,
        tests: bool | None = None,
    ) -> Impact:
        """All that the working tree's changes since `ref` can reach."""
        since = self._changes_since(ref)
        changes, removed, uncompared, _ = since
        rows = changes.dicts()
        ids = [row["id"] for row in rows if row["id"]]
        arguments = f"{literal(ids)}, max_depth := {depth_literal(depth)}"
        if can_find_blind_spots(self):
            arguments += f", removed := {literal(json.dumps(removed))}"
            arguments += f", signature_ids := {literal(since.signature_ids())}"
        names = [f"{row['name']} ({row['change']})" for row in rows]
        notes = [f"Changed since {ref}: {some(names)}", *changes.notes]
        old = [row for row in rows if row["change"] != "added"]
        words = [word for row in old for word in _in_any_case(row["short_name"], row["path"])]
        words += [gone["name"] for gone in removed]
        unseen = find_blind_spots(self, words, ids)
        if absent := sorted({r["path"] for r in rows if not r["id"] and r["change"] == "changed"}):
            unseen.unsearched.append(f"the users of {some(absent)}, which the graph lacks")
        if uncompared:
            unseen.unsearched.append(f"the users of what changed in {some(uncompared)}")
        reached = Result(self._stored(f"from impact_of({arguments})"))
        self._add_unread_links(unseen, [], reached)
        return _filtered(reached, editable, tests, notes, unseen)

    def path(self, start: str, end: str) -> Answer:
        """A shortest chain of calls and other dependencies from `start` to `end`."""
        rows = self._call("path", self._subject(start), self._subject(end))
        return Answer(rows, outward=True)

    def _reached(self, nodes: list[Node], depth: int | None, body_only: bool) -> Result:
        arguments = f"{literal(ids_of(nodes))}, max_depth := {depth_literal(depth)}"
        arguments += ", body_only := true" * body_only
        return Result(self._stored(f"from impact({arguments})"))

    def _blind_spots(self, nodes: list[Node], reached: Result) -> BlindSpots:
        words = [word for node in nodes for word in _spellings(node)]
        with ThreadPoolExecutor(1) as beside:
            rows = beside.submit(reached.fetchall)
            found = find_blind_spots(self, words, [node["id"] for node in nodes])
        rows.result()
        self._add_unread_links(found, nodes, reached)
        return found

    def _add_unread_links(self, spots: BlindSpots, nodes: list[Node], reached: Result) -> None:
        if can_find_blind_spots(self):
            spots.add(unread_requests(self, nodes, reached) + unread_wiring(self, nodes, reached))

    def _unresolved(self, condition: str, what: str) -> list[str]:
        query = (
            f"select reason, count(*) from kb_unresolved where {condition} group by 1 order by 1"
        )
        counts: dict[str, int] = dict(self.sql(query).rows)
        reasons = ", ".join(f"{count} {reason}" for reason, count in counts.items())
        return [
            f"{what[0].upper()}{what[1:]}: {f'{sum(counts.values())} ({reasons})' if counts else 0}"
        ]


def _filtered(
    reached: Result, editable: bool, tests: bool | None, notes: list[str], unseen: BlindSpots
) -> Impact:
    conditions = ["edit_policy = 'editable'"] * editable
    conditions += [f"is_test = {bool(tests)}"] * (tests is not None)
    kept = Result(reached.relation.filter(" and ".join(conditions))) if conditions else reached
    others = len(reached) - len(kept)
    return Impact(kept, outward=False, notes=notes, blind_spots=unseen, filtered_out=others)


def _spellings(node: Node) -> list[str]:
    """The words by which other text would name a node."""
    if node["type"] in ("File", "Model"):
        from codekb_extract.subjects.history.declarations import model_xml_id, module_names

        is_file = node["type"] == "File"
        return module_names(node["path"]) if is_file else [node["name"], model_xml_id(node["name"])]
    if node["type"] == "Route":
        return []
    if node["kind"] == "constructor":
        return [node["short_name"], *node["name"].partition("(")[0].split(".")[-2:-1]]
    return _in_any_case(node["short_name"], node["path"])


def _in_any_case(name: str, path: str | None) -> list[str]:
    """SQL takes a name in any letter case."""
    is_sql = (path or "").lower().endswith(SQL_SUFFIXES)
    return [name, name.lower(), name.upper(), name.title()] if is_sql else [name]
