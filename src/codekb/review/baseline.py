"""The findings from before a change, and which of today's are new."""

import hashlib
import json
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from codekb.build.trial import Contents, rows_with
from codekb.folder import write_atomically
from codekb.project import project_version
from codekb.publishing.generations import read_record
from codekb.query.base import Queries
from codekb.request import Request
from codekb_extract.files.git import blob_id

Finding = dict[str, Any]
FINDINGS = "kb_findings"
BUILT_BY = ("project_version", "extractor_version", "settings")
"""With the files, these parts of a generation's record decide its findings."""
SAME_FAULT = (
    ("repo", "path", "rule", "severity", "message", "text"),
    ("repo", "path", "rule", "severity", "message"),
    ("repo", "rule", "severity", "message", "text"),
)
"""What an old and a new finding share if their line was shifted, edited, or moved elsewhere."""


class Baseline:
    """Make it before the graph is refreshed, since the old graph may be the one that is wanted."""

    def __init__(self, graph: Queries, request: Request) -> None:
        self._graph, self._request = graph, request
        self._file = graph.folder.work / "baseline.json"
        self._known: dict[str, list[Finding]] = {}
        with suppress(OSError, ValueError):
            self._known |= json.loads(self._file.read_bytes())
        if read_record(graph.folder.generation()).get("project_version") == project_version():
            self._known[self._key({})] = graph.sql(f"from {FINDINGS}").dicts()

    def findings(self, earlier: Contents) -> list[Finding]:
        """Those of the current graph's files, with the changed ones as they were."""
        key = self._key(earlier)
        if key not in self._known:
            self._known[key] = rows_with(self._request, earlier, FINDINGS)
        write_atomically(self._file, json.dumps({key: self._known[key]}))
        return self._known[key]

    def _key(self, earlier: Contents) -> str:
        rows = self._graph.sql(
            "select repo, path, attrs ->> 'hash' from kb_nodes where type = 'File'"
        )
        files = {(repo, path): id_ for repo, path, id_ in rows if (repo, path) not in earlier}
        files |= {place: blob_id(old) for place, old in earlier.items() if old is not None}
        record = read_record(self._graph.folder.generation())
        # Plain dbt records only the fingerprint, which changes with any of them.
        state = (
            [record.get(name, record["fingerprint"]) for name in BUILT_BY],
            sorted(files.items()),
        )
        return hashlib.sha256(ascii(state).encode()).hexdigest()


def brought_in(
    now: Sequence[Finding], before: Sequence[Finding], earlier: Contents, roots: Mapping[str, Path]
) -> list[Finding]:
    """Each old finding accounts for one of today's. The rest are new."""

    @cache
    def lines_now(repo: str, path: str) -> list[bytes]:
        with suppress(OSError, KeyError):
            return (roots[repo] / path).read_bytes().splitlines()
        return []

    @cache
    def lines_before(repo: str, path: str) -> list[bytes]:
        old = earlier.get((repo, path))
        return lines_now(repo, path) if old is None else old.splitlines()

    def with_text(finding: Finding, lines: Callable[[str, str], list[bytes]]) -> Finding:
        line = finding["line"]
        text = lines(finding["repo"], finding["path"])[line - 1 : line] if line else []
        return finding | {"text": b"".join(text).strip()}

    new = [with_text(finding, lines_now) for finding in now]
    old = [with_text(finding, lines_before) for finding in before]
    for columns in SAME_FAULT:
        new, old = _unmatched(new, old, columns), _unmatched(old, new, columns)
    return [{name: value for name, value in row.items() if name != "text"} for row in new]


def _unmatched(rows: list[Finding], others: list[Finding], columns: Sequence[str]) -> list[Finding]:
    spare = Counter(tuple(other[name] for name in columns) for other in others)
    left = []
    for row in rows:
        spare[key := tuple(row[name] for name in columns)] -= 1
        if spare[key] < 0:
            left.append(row)
    return left
