"""What `codekb build` says when it is done."""

import json
import textwrap
from typing import Any

from codekb.build.outcome import Outcome
from codekb.folder import GraphFolder
from codekb_extract.api.facts import MASKED
from codekb_extract.engine.policy import NEEDS_EXTRA
from codekb_extract.files.fileset import NOT_CHECKED_OUT

MOST_NAMED = 5
UNREAD_LANGUAGES = """
    select language, sum(files)::integer from kb_languages
    where category = 'code' and not is_read group by 1 order by 2 desc, 1
"""


def report(folder: GraphFolder, outcome: Outcome, seconds: float, as_json: bool) -> str:
    extracted = outcome.extracted
    if not extracted and not as_json:
        return "\n".join([*outcome.warnings, f"Nothing changed. The graph is in {folder.current}"])
    summary = summarise(folder) | {
        "graph": str(folder.current),
        "changed": extracted is not None,
        "parsed": extracted.parsed if extracted else 0,
        "warnings": outcome.warnings,
        "seconds": {"total": seconds} | outcome.seconds,
    }
    return json.dumps(summary, indent=2) if as_json else _in_words(summary)


def summarise(folder: GraphFolder) -> dict[str, Any]:
    from codekb.query.base import Queries

    def counts(table: str) -> dict[str, int]:
        return dict(graph.sql(f"select type, count(*) from {table} group by 1 order by 2 desc, 1"))

    with Queries(folder) as graph:
        absent = "select distinct name from kb_nodes where type = 'OdooModule' and path is null"
        return {
            "nodes": counts("kb_nodes"),
            "edges": counts("kb_edges"),
            "problems": graph.sql("from kb_problems order by all").dicts(),
            "missing_modules": [name for (name,) in graph.sql(f"{absent} order by name")],
            "unread_languages": dict(graph.sql(UNREAD_LANGUAGES)),
        }


def _in_words(summary: dict[str, Any]) -> str:
    from codekb.formats import printable

    files = summary["nodes"].get("File", 0)
    lines = [
        f"Indexed {_count(files, 'file')} ({summary['parsed']:,} parsed) "
        f"in {summary['seconds']['total']:.1f} s",
        _by_kind("node", summary["nodes"]),
        _by_kind("edge", summary["edges"]),
    ]
    if missing := summary["missing_modules"]:
        more = ", ..." if len(missing) > MOST_NAMED else ""
        lines.append(
            f"{_count(len(missing), 'Odoo dependency', 'Odoo dependencies')} not found: "
            f"{', '.join(missing[:MOST_NAMED])}{more}"
        )
    if unread := summary["unread_languages"]:
        lines.append(_by_kind("file", unread, " in languages that codekb cannot read"))
    lines += _problem_lines(summary["problems"])
    lines += [*summary["warnings"], f"The graph is in {summary['graph']}"]
    return printable("\n".join(lines))


def _by_kind(noun: str, counts: dict[str, int], which: str = "") -> str:
    # Lines break between kinds, never between a kind and its count.
    kinds = ", ".join(f"{kind}\xa0{count:,}" for kind, count in counts.items())
    text = f"{_count(sum(counts.values()), noun)}{which}: {kinds}".removesuffix(": ")
    return textwrap.fill(text, 100, subsequent_indent="  ").replace("\xa0", " ")


def _problem_lines(listed: list[dict[str, Any]]) -> list[str]:
    masked = sum(p["reason"].startswith(MASKED) for p in listed)
    lines = [f"{_count(masked, 'secret')} masked; kb_problems says where"] if masked else []
    if unread := sum(p["reason"] == NEEDS_EXTRA for p in listed):
        lines.append(f"To read {_count(unread, 'more file')}: pip install 'codekb[languages]'")
    problems = [p for p in listed if not p["reason"].startswith((MASKED, NEEDS_EXTRA))]
    if not problems:
        return lines or ["No problems"]
    # An absent submodule leaves a hole in the graph, so each one is named.
    shown = [p for p in problems if p["reason"] == NOT_CHECKED_OUT]
    shown += [p for p in problems if p["reason"] != NOT_CHECKED_OUT][:MOST_NAMED]
    return [
        *lines,
        f'{_count(len(problems), "problem")} (codekb sql "from kb_problems"):',
        *(
            f"  {p['path']}{':' + str(p['line']) if p['line'] else ''}: {p['reason']}"
            for p in shown
        ),
    ]


def _count(number: int, singular: str, plural: str | None = None) -> str:
    return f"{number:,} {singular if number == 1 else plural or singular + 's'}"
