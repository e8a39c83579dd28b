"""Which tests a change needs, and how to run them."""

from codekb.errors import InputError
from codekb.query.blind_spots import some
from codekb.query.questions import Questions
from codekb.query.result import Result
from codekb.quoting import literal


class TestQueries(Questions):
    __test__ = False

    def tests(self, name: str) -> Result:
        """The tests that a change to it needs, each with the selector that its runner takes."""
        self._require_tests()
        return self._call("tests", self._subject(name))

    def tests_since(self, ref: str) -> Result:
        """The tests that the working tree's changes since `ref` need."""
        self._require_tests()
        changes = self.changed_since(ref).dicts()
        found = self.sql(f"from tests_of({literal([row['id'] for row in changes if row['id']])})")
        found.notes.append(f"Changed since {ref}: {some([row['name'] for row in changes])}")
        return found

    def test_commands(self, tests: Result) -> Result:
        """The shell commands that run the rows of `tests`, one for each runner and folder."""
        return self.sql(f"from test_commands({literal([row['id'] for row in tests.dicts()])})")

    def _require_tests(self) -> None:
        if not self.sql("from duckdb_tables() where table_name = 'kb_test_runners'"):
            raise InputError("this graph is from an earlier release; run codekb build")
