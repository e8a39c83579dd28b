"""Answers as compact text: each file is named once, and each place has its line of code."""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import groupby
from typing import Any

from codekb.formats import cell_text, outline_lines, own_name
from codekb.query.base import Queries
from codekb.query.lines import Row, lines_of_files, lines_of_uses, signatures_of

Reply = dict[str, Any]
MOST_CODE_CHARACTERS = 160
MOST_LINES_OF_A_ROW = 4
PLAIN_WAYS = (None, "direct", "calls")
CHANGED = "changed since the graph was built, so read the file"


class Writer:
    """Each public method writes the rows of one kind of answer."""

    def __init__(self, graph: Queries, changed: Collection[str]) -> None:
        """No source is shown of the files that have `changed`."""
        self._graph, self._changed = graph, changed
        self._has_several = len(graph.sql("select repo from kb_repositories")) > 1

    def uses(self, rows: Sequence[Row]) -> Iterator[str]:
        """Where each row names the node that it was reached through."""
        lacking = [row for row in rows if "lines" not in row]
        known = lines_of_uses(self._graph, lacking) if lacking else {}
        files = lines_of_files(self._graph, {row["path"] for row in rows if row["path"]})

        def written(row: Row) -> Iterator[str]:
            lines = row.get("lines") or known.get((row["id"], row["through_id"])) or [row["line"]]
            name = _label(row, "" if row["kind"] == "File" else own_name(row).partition("(")[0])
            for line in lines[:MOST_LINES_OF_A_ROW]:
                yield f"{line or ''} {name}: {self._code(row, _line(files, row, line))}"
                name = ""
            if lines[MOST_LINES_OF_A_ROW:]:
                yield f"also {' '.join(map(str, lines[MOST_LINES_OF_A_ROW:]))}"

        return self._by_file(rows, written)

    def declarations(self, rows: Sequence[Row]) -> Iterator[str]:
        """Where each row is declared, and how."""
        rows = [{"id": r.get("node_id"), "line": r.get("line_start")} | r for r in rows]
        signatures = signatures_of(self._graph, [row["id"] for row in rows if row["id"]])
        others = {row["path"] for row in rows if row["path"] and row["id"] not in signatures}
        files = lines_of_files(self._graph, others) if others else {}

        def written(row: Row) -> Iterator[str]:
            span = "-".join(str(row[end]) for end in ("line", "line_end") if row.get(end))
            code = self._code(row, signatures.get(row["id"]) or _line(files, row, row["line"]))
            calls = f" <- line {' '.join(map(str, row['lines']))}" if row.get("lines") else ""
            yield f"{span} {_label(row, own_name(row).partition('(')[0])}: {code}{calls}"

        return self._by_file(rows, written)

    def routes(self, rows: Sequence[Row]) -> Iterator[str]:
        def written(row: Row) -> Iterator[str]:
            handler = own_name(row | {"name": row["handler"] or ""})
            yield f"{row['line']} {row['method']} {row['url']} {handler}"

        return self._by_file(rows, written)

    def tests(self, rows: Sequence[Row]) -> Iterator[str]:
        for (runner, folder), same in groupby(rows, lambda row: (row["runner"], row["folder"])):
            yield f"{runner or 'no known runner'}, in {folder or '.'}"
            for depth, alike in groupby(same, lambda row: row["depth"]):
                yield f" steps away: {depth}"
                yield from (f"  {row['selector'] or row['name']}" for row in alike)

    def sources(self, rows: Sequence[Row]) -> Iterator[str]:
        for row in rows:
            yield self._file(row, f":{row['line']}-{row['line_end']}" if row["line"] else "")
            yield row["content"] or ""

    def outline(self, rows: Sequence[Row]) -> Iterator[str]:
        return outline_lines(rows, 0)

    def view(self, rows: Sequence[Row]) -> Iterator[str]:
        """An element's file is left out where it is that of the element before."""
        last = None
        for row in rows:
            first, *later = row["changes"]
            file, _, line = first.removesuffix(" added").rpartition(":")
            origins = [f"{file * (file != last)}:{line}", *later]
            yield f"{' ' * row['depth']}{row['element']} {'; '.join(origins)}"
            last = file

    def table(self, rows: Sequence[Row]) -> Iterator[str]:
        """Tab-separated, without the columns that are empty throughout."""
        columns = [name for name in rows[0] if any(row[name] is not None for row in rows)] or list(
            rows[0]
        )
        yield "\t".join(columns)
        yield from ("\t".join(cell_text(row[name], cut=False) for name in columns) for row in rows)

    def remarks(self, reply: Reply, offset: int) -> Iterator[str]:
        """What follows the rows."""
        if following := reply.get("next_offset"):
            yield f"Rows {offset + 1}-{following} of {reply['total']}; for more, offset={following}"
            if folders := reply.get("nearest_folders"):
                yield "By folder: " + ", ".join(f"{f['folder']} {f['total']}" for f in folders)
        spots = reply.get("blind_spots") or {}
        if spots.get("total") and not offset:
            shown, total = len(spots["places"]), spots["total"]
            yield (
                "Not linked, may be uses"
                + f" ({shown} of {total}; sql: blind_spots)" * (shown < total)
                + ":"
            )
            yield from self._by_file(spots["places"], self._spot)
        yield from (f"Not searched: {what}" for what in spots.get("unsearched", ()))
        # An answer's notes end with its blind spots, in other words.
        for note in reply.get("notes", ()):
            if note.startswith("Blind spots"):
                break
            yield note

    def _spot(self, spot: Row) -> Iterator[str]:
        is_code = spot["within"] and spot["why"] not in ("comment", "prose", "configuration")
        within = (
            f" {own_name(spot | {'name': spot['within']}).partition('(')[0]}:" if is_code else ""
        )
        yield f"{spot['line']}{within} {self._code(spot, spot['text'])}"

    def _by_file(self, rows: Sequence[Row], written: Callable[[Row], Any]) -> Iterator[str]:
        for _, same in groupby(rows, lambda row: (row["repo"], row["path"])):
            held = list(same)
            yield self._file(held[0])
            yield from (f" {line.strip(' :')}" for row in held for line in written(row))

    def _file(self, row: Row, lines: str = "") -> str:
        marks = [row.get("edit_policy"), CHANGED * (row["path"] in self._changed)]
        said = "".join(f" [{mark}]" for mark in marks if mark and mark != "editable")
        return f"{row['repo']}/" * self._has_several + f"{row['path'] or '(no file)'}{lines}{said}"

    def _code(self, row: Row, text: str | None) -> str:
        code = "" if row["path"] in self._changed else " ".join((text or "").split())
        return code[:MOST_CODE_CHARACTERS] + "…" * (len(code) > MOST_CODE_CHARACTERS)


def _line(files: dict[tuple[str, str], list[str]], row: Row, line: int | None) -> str:
    return "".join(files.get((row["repo"], row["path"]), [])[line - 1 : line]) if line else ""


def _label(row: Row, name: str) -> str:
    facts = [
        f"{row['depth']} steps" if row.get("depth", 0) > 1 else None,
        None if row.get("via") in PLAIN_WAYS else row["via"],
        "may break" if row.get("may_break") else None,
        row.get("module") if "position" in row else None,
    ]
    said = ", ".join(filter(None, facts))
    return f"{name} ({said})" if said else name
