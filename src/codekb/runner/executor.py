"""Bring each step's relation up to date in the work database, and run the data tests."""

from collections.abc import Collection
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from codekb.runner.changes import EVERYTHING, Changes, Keys, Scope
from codekb.runner.functions import functions_declared
from codekb.runner.locating import located
from codekb.runner.steps import Step, column_list, relation, table_definition

MOST_ROWS_SHOWN = 10
MOST_KEYS = 5000
"""Past this many keys, a step runs whole."""


class Verdict(NamedTuple):
    status: str
    """warn or fail."""
    message: str


class Executor:
    def __init__(self, changes: Changes, redo: Collection[str], offended: Collection[str]) -> None:
        """`redo` has the steps that must be made afresh, and `offended` the tests that had rows."""
        self.changes = changes
        self.tables_run: set[str] = set()
        """Those whose query was run, whole or in part."""
        self.verdicts: dict[str, Verdict] = {}
        self.offended: set[str] = set()
        self._redo, self._offended_before = redo, offended

    def run(self, database: DuckDBPyConnection, step: Step) -> None:
        if step.kind == "test":
            self._test(database, step)
        elif step.name in self._redo:
            self._create(database, step)
        elif step.kind == "table" and self.changes.touches(step):
            self._update(database, step)

    def _create(self, database: DuckDBPyConnection, step: Step) -> None:
        name = relation(step.name)
        self.changes.replaced.add(step.name)
        self.tables_run.add(step.name)
        if step.kind == "view":
            database.execute(f"create or replace view {name} as {step.sql}\n")
        elif step.kind == "table_function":
            # Binding one takes long, and only a user's own models and tests call any here.
            if any(self._calls(later, step) for later in self.changes.project.steps.values()):
                database.execute(
                    f"create or replace macro {name}({step.parameters}) as table ({step.sql}\n)"
                )
        else:
            self._fill(database, step, name)

    def _calls(self, later: Step, function: Step) -> bool:
        if function.name not in later.needs:
            return False
        steps = self.changes.project.steps.values()
        return later.kind != "table_function" or any(self._calls(other, later) for other in steps)

    def _fill(self, database: DuckDBPyConnection, step: Step, table: str) -> None:
        creation = f"create or replace table {table} {table_definition(step, step.constraints)}"
        if step.kind == "python" or self._is_absent(database, step):
            database.execute(creation)
            return
        query = self.changes.whole_query(step)
        with functions_declared(database, step.meta.get("functions", ())):
            if step.constraints:
                database.execute(f"{creation}; insert into {table} by name from ({query}\n)")
            else:
                database.execute(f"create or replace table {table} as {query}\n")

    def _is_absent(self, database: DuckDBPyConnection, step: Step) -> bool:
        """Whether the input has nothing of the subject without which the step has no rows."""
        signs = step.meta.get("only_with", ())
        return bool(signs) and not any(
            self.changes.has_rows(database, sign)
            if sign in step.reads
            else sign in self.changes.raw.present
            for sign in signs
        )

    def _update(self, database: DuckDBPyConnection, step: Step) -> None:
        name = relation(step.name)
        if self._is_absent(database, step):
            # The subject may have been there in the last build.
            had_rows = database.execute(f"select 1 from {name} limit 1").fetchall()
            scope: Scope = EVERYTHING if had_rows else None
        else:
            scope = self.changes.scope(database, step)
        if scope:
            self.tables_run.add(step.name)
        if isinstance(scope, Keys) and scope.count <= MOST_KEYS:
            self._update_by_key(database, step, scope)
        elif scope:
            fresh = relation(f"{step.name}__fresh")
            self._fill(database, step, fresh)
            if self.changes.record(database, step.name, name, fresh):
                renamed = column_list([step.name])
                database.execute(f"drop table {name}; alter table {fresh} rename to {renamed}")
            else:
                database.execute(f"drop table {fresh}")

    def _update_by_key(self, database: DuckDBPyConnection, step: Step, keys: Keys) -> None:
        name, within = relation(step.name), keys.holds(step.key)
        query = self.changes.query_within(database, step, keys)
        with functions_declared(database, step.meta.get("functions", ())):
            fresh, count = self.changes.scratch_table(
                database, f"select {column_list(step.columns)} from ({query}\n) where {within}"
            )
        insertion = f"insert into {name} from {fresh}"
        if old := located(database, name, within):
            if self.changes.record(database, step.name, f"(from {name} where {old})", fresh):
                database.execute(f"delete from {name} where {old}; {insertion}")
        elif count:
            self.changes.record_added(step.name, fresh)
            database.execute(insertion)
        self.changes.offer_slice(step.name, within, fresh)

    def _test(self, database: DuckDBPyConnection, step: Step) -> None:
        """A test that found nothing last time need only look at what has changed."""
        is_known = step.name not in self._redo and step.name not in self._offended_before
        if (is_known and not self.changes.touches(step)) or self._is_absent(database, step):
            return
        scope = self.changes.scope(database, step) if is_known else EVERYTHING
        if not scope:
            return
        if isinstance(scope, Keys) and scope.count <= MOST_KEYS:
            query = self.changes.query_within(database, step, scope)
            if not database.execute(f"select 1 from ({query}\n) limit 1").fetchall():
                return
        count, verdict = judge(database, step, f"({self.changes.whole_query(step)}\n)")
        if count:
            self.offended.add(step.name)
        if verdict:
            self.verdicts[step.name] = verdict


def judge(database: DuckDBPyConnection, test: Step, query: str) -> tuple[int, Verdict | None]:
    """Gives the test's count of failures, and a verdict with some of its rows unless it passed."""
    ((count, status),) = database.execute(f"select {test.verdict} from {query}").fetchall()
    if status == "pass":
        return count, None
    shown = f"select to_json(t)::varchar from {query} as t order by 1 limit {MOST_ROWS_SHOWN}"
    lines = [row for (row,) in database.execute(shown).fetchall()]
    lines += ["..."] * (count > MOST_ROWS_SHOWN)
    verb, rows = "failed" if status == "fail" else "warns", "row" if count == 1 else "rows"
    return count, Verdict(status, "\n  ".join([f"{test.name} {verb} on {count} {rows}:", *lines]))
