"""A review to read: on a terminal, or as a comment on a pull request."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from codekb.formats import cell_text, own_name
from codekb.query.testing import FURTHER_TESTS
from codekb.review.report import Review, Row

MOST_FINDINGS = 100
MOST_LINES = 15
MOST_NAMES = 4
"""Of one file, among what is affected."""
MOST_COMMAND_CHARACTERS = 600


class Section(NamedTuple):
    title: str
    """Holds no indexed text."""
    lines: Sequence[str]


def as_text(review: Review) -> str:
    parts = [
        "\n".join([section.title, *(f"  {_one_line(line)}" for line in section.lines)])
        for section in _sections(review)
    ]
    return "\n\n".join([*parts, f"Since {_one_line(review.since)}: {_verdict(review)}."])


def as_markdown(review: Review) -> str:
    """Indexed text stands in code blocks, where it can be no link, mention or HTML."""
    parts = [f"## codekb review: {_verdict(review)}"]
    for section in _sections(review):
        body = "\n".join(map(_one_line, section.lines))
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", body))])
        parts += [f"### {section.title}", f"{fence}text\n{body}\n{fence}"]
    return "\n\n".join(parts)


def _verdict(review: Review) -> str:
    if not (review.changed or review.findings or review.blind_spots):
        return "nothing has changed"
    counts = (review.errors, "new error"), (len(review.findings) - review.errors, "new warning")
    found = " and ".join(_counted(count, what) for count, what in counts if count)
    doubts = {"what may break": review.may_break, "the blind spots": review.blind_spots}
    unsure = " and ".join(name for name, doubt in doubts.items() if doubt and not review.errors)
    return (found or "no new findings") + f", but see {unsure}" * bool(unsure)


def _sections(review: Review) -> Iterator[Section]:
    def place(row: Row) -> str:
        return review.file_of(row) + (f":{row['line']}" if row["line"] else "")

    def listed(title: str, lines: list[str], most: int = MOST_LINES) -> Section:
        return Section(f"{title} ({len(lines):,})", _cut(lines, most, "--json lists"))

    changed = [f"{place(row)}  {_change(row)}" for row in review.changed]
    entry_points = [f"{row['kind']} {row['name']}  {place(row)}" for row in review.entry_points]
    findings = [
        f"{place(row)}: {row['severity']}: {row['message']} [{row['rule']}]"
        for row in review.findings
    ]
    tests = listed("Tests to run", [row["selector"] or row["name"] for row in review.tests])
    if sum(map(len, review.test_commands)) <= MOST_COMMAND_CHARACTERS and review.test_commands:
        tests = tests._replace(lines=review.test_commands)
    if any(row["is_partial"] for row in review.tests):
        tests = tests._replace(lines=[*tests.lines, f"# {FURTHER_TESTS}"])
    sections = (
        listed("Changed", changed, 2 * MOST_LINES),
        _affected(review),
        listed("Routes, commands and jobs that lead there", entry_points),
        tests,
        listed(
            "Changed code that no test reaches",
            [f"{place(r)}  {r['name']}" for r in review.untested],
        ),
        _blind_spots(review),
        listed("May break", [f"{place(r)}  {own_name(r)}: {r['via']}" for r in review.may_break]),
        listed("New findings", findings, MOST_FINDINGS),
    )
    return (section for section in sections if section.lines)


def _change(row: Row) -> str:
    what = "file" if row["type"] == "File" else f"{row['kind'] or 'view'} {row['name']}"
    was = [
        row[f"old_{key}"] for key in ("path", "name") if row[f"old_{key}"] not in (None, row[key])
    ]
    origin = f", from {':'.join(was[:1] if row['type'] == 'File' else was)}" if was else ""
    if row["change"] == "signature changed":
        return f"signature changed: {row['old_signature']} -> {row['signature']}"
    return f"{row['change']} {what}{origin}"


def _affected(review: Review) -> Section:
    by_file: dict[str, list[Row]] = {}
    for row in sorted(review.affected, key=lambda row: row["kind"] == "Section"):
        if not row["is_test"] and row["path"]:
            by_file.setdefault(review.file_of(row), []).append(row)
    lines = []
    for file, rows in by_file.items():
        names = ", ".join(own_name(row).rpartition(" > ")[2] for row in rows[:MOST_NAMES])
        more = f" and {len(rows) - MOST_NAMES:,} more" * (len(rows) > MOST_NAMES)
        lines.append(f"{_counted(rows[0]['depth'], 'step')} away, {file}: {names}{more}")
    total = sum(map(len, by_file.values()))
    title = f"Affected ({total:,} in {_counted(len(by_file), 'file')})"
    return Section(title, _cut(lines, MOST_LINES, "codekb impact --since lists"))


def _blind_spots(review: Review) -> Section:
    lines = review.blind_spots.lines()[1:]
    return Section(f"Blind spots ({review.blind_spots.total:,})", [s.strip() for s in lines])


def _cut(lines: list[str], most: int, where: str) -> list[str]:
    more = [f"... and {len(lines) - most:,} more, which {where}"] if len(lines) > most else []
    return lines[:most] + more


def _counted(count: int, what: str) -> str:
    return f"{count:,} {what}{'s' * (count != 1)}"


def _one_line(text: str) -> str:
    return cell_text(text, cut=False)
