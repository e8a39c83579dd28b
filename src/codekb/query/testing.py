"""Which tests a change needs, and how to run them."""

import json
import os
import shlex

from codekb.query.blind_spots import some
from codekb.query.questions import Questions
from codekb.query.result import Result
from codekb.quoting import literal

FURTHER_TESTS = "More tests may run it from far away, and codekb tests --wide adds them."


class TestQueries(Questions):
    __test__ = False

    def tests(self, name: str, *, wide: bool = False) -> Result:
        """The tests that a change to it needs, each with the selector that its runner takes.

        `wide` adds those that may run it only from far away.
        """
        self._require_table("kb_receivers")
        return self._chosen("tests", literal(self._subject(name)), wide)

    def tests_since(self, ref: str, *, wide: bool = False) -> Result:
        """The tests that the working tree's changes since `ref` need."""
        self._require_table("kb_receivers")
        since = self._changes_since(ref)
        changes = since.parts.dicts()
        users = self._call("left_dangling", json.dumps(since.removed)) if since.removed else None
        ids = [row["id"] for row in (*changes, *(users.dicts() if users else ())) if row["id"]]
        found = self._chosen("tests_of", literal(ids), wide)
        reached = {id_ for test in found.dicts() for id_ in test["reaches"]}
        unreached = [
            row["name"]
            for row in changes
            if row["change"] != "removed" and row["id"] not in reached
        ]
        found.notes[:0] = [f"Changed since {ref}: {some([row['name'] for row in changes])}"]
        found.notes += since.parts.notes
        if unreached:
            found.notes.append(f"No test is known to reach: {some(unreached)}")
        return found

    def test_commands(self, tests: Result) -> Result:
        """The shell commands that run the rows of `tests`, one for each runner and folder."""
        return self.sql(f"from test_commands({literal([row['id'] for row in tests.dicts()])})")

    def test_script(self, tests: Result) -> list[str]:
        """The same as lines for a shell in the working directory."""
        roots, lines = self.roots(), []
        for row in self.test_commands(tests).dicts():
            folder = os.path.relpath(roots[row["repo"]] / row["folder"])
            elsewhere = f"(cd ./{shlex.quote(folder)} && {row['command']})"
            lines.append(row["command"] if folder == "." else elsewhere)
        return lines

    def _chosen(self, function: str, changed: str, wide: bool) -> Result:
        rows = self._stored(f"from {function}({changed}, wide := {bool(wide)})")
        found = Result(rows)
        if len(rows.filter("is_partial")):
            found.notes.append(FURTHER_TESTS)
        return found
