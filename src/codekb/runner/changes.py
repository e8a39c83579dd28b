"""What the tables have gained and lost in this build, and which part of a step that affects."""

import itertools
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from duckdb import DuckDBPyConnection

from codekb.quoting import literal
from codekb.runner.facts import RawTables
from codekb.runner.locating import located
from codekb.runner.steps import BLOB_KEY, HAS_FACTS, RAW, Project, Step, column_list, relation

SCRATCH = "changes"
"""A database in memory that lasts for one build."""
FILE_ID = "file_id"
MOST_LISTED_KEYS = 40
MOST_BLOBS = 500


@dataclass(frozen=True)
class Keys:
    """Some values of a step's key."""

    count: int
    values: frozenset[Any] = frozenset()
    table: str | None = None
    """Where they are too many to list."""

    @property
    def rows(self) -> str:
        return self.table or f"(select unnest({literal(list(self.values))}))"

    def holds(self, key: str) -> str:
        """A condition on the expression `key`."""
        if self.table:
            listed = f"select _key from {self.table} where _key is not null"
            has_null = f"exists (from {self.table} where _key is null)"
            return f"({key} in ({listed}) or ({key} is null and {has_null}))"
        listed = ", ".join(sorted(literal(value) for value in self.values if value is not None))
        tests = [f"{key} in ({listed})"] * bool(listed) + [f"{key} is null"] * (None in self.values)
        return f"({' or '.join(tests)})"


class Everything:
    """The scope of a step that must run whole."""


EVERYTHING = Everything()
Scope = Keys | Everything | None
"""None where a step's rows are as they were."""


class Changes:
    def __init__(self, project: Project, raw: RawTables, earlier: RawTables | None) -> None:
        """`earlier` has the last build's facts, if they are all still there."""
        self.project, self.raw, self.earlier = project, raw, earlier
        self.replaced: set[str] = set()
        """The tables and sources that may have changed anywhere."""
        self.deltas: dict[str, str] = {}
        """By table: the rows that it gained or lost, with the difference as `change`."""
        self._numbers = itertools.count()
        self._answers: dict[Any, Any] = {}
        self._slices: dict[tuple[str, str], str] = {}
        self._cached = set(project.cached_sources)

    def scratch_table(self, database: DuckDBPyConnection, query: str) -> tuple[str, int]:
        """Store a query's rows. Gives the table and their count."""
        table = f"{SCRATCH}.t{next(self._numbers)}"
        ((count,),) = database.execute(f"create table {table} as {query}").fetchall()
        return table, count

    def record(self, database: DuckDBPyConnection, name: str, before: str, after: str) -> bool:
        """Note how a table's rows differ. False where they do not."""
        table, count = self.scratch_table(
            database,
            f"""
            select * exclude (_side), sum(_side)::bigint as change from (
                select *, -1 as _side from {before} union all select *, 1 from {after}
            ) group by all having change != 0
            """,
        )
        if count:
            self.deltas[name] = table
        return bool(count)

    def record_added(self, name: str, rows: str) -> None:
        self.deltas[name] = f"(select *, 1::bigint as change from {rows})"

    def touches(self, step: Step) -> bool:
        """Whether any of its inputs has changed."""
        return any(name in self.deltas or name in self.replaced for name in step.reads)

    def has_rows(self, database: DuckDBPyConnection, name: str) -> bool:
        """The answer is kept, so the table must be up to date."""
        return self._exist(database, f"select 1 from {relation(name)}")

    def scope(self, database: DuckDBPyConnection, step: Step) -> Scope:
        """The part of a step that the changes in its inputs can alter."""
        if not self.replaced.isdisjoint(step.reads):
            return EVERYTHING
        sliced, reach = self.project.sliced_inputs(step), step.meta.get("reach", {})
        queries = []
        for name in filter(self.deltas.__contains__, step.reads):
            if name in sliced:
                rows = self._seen_by(database, step, name, f"{sliced[name]} as _key")
                queries.append(f"select _key from ({rows})")
            elif name not in reach and self._exist(database, self._seen_by(database, step, name)):
                return EVERYTHING
            if name in reach:
                rows, query = self._seen_by(database, step, name), self._with_raw(reach[name])
                if self._exist(database, rows):
                    queries.append(f"(with changed as ({rows}) from ({query}))")
        if not queries:
            return None
        keys = self.keys(database, " union all ".join(queries))
        return EVERYTHING if keys and not step.has_key else keys

    def keys(self, database: DuckDBPyConnection, query: str) -> Keys | None:
        if ("keys", query) not in self._answers:
            distinct = f"select distinct * from ({query}) as t (_key)"
            rows = database.execute(f"{distinct} limit {MOST_LISTED_KEYS + 1}").fetchall()
            if len(rows) > MOST_LISTED_KEYS:
                table, count = self.scratch_table(database, distinct)
                found = Keys(count, table=table)
            else:
                found = Keys(len(rows), values=frozenset(key for (key,) in rows))
            self._answers["keys", query] = found if rows else None
        keys: Keys | None = self._answers["keys", query]
        return keys

    def changed_keys(self, database: DuckDBPyConnection, step: Step) -> Keys | None:
        """The keys of the rows that a table has gained or lost."""
        return self.keys(database, f"select {step.key} from {self.deltas[step.name]}")

    def whole_query(self, step: Step) -> str:
        return self._with_facts(step, step.sql, None)

    def query_within(self, database: DuckDBPyConnection, step: Step, keys: Keys) -> str:
        """The step's own query, on those rows of its inputs that have these keys."""
        sliced = self.project.sliced_inputs(step)
        tables = {name: self.slice(database, name, keys.holds(key)) for name, key in sliced.items()}
        holders = [table for name, table in tables.items() if BLOB_KEY in step.reads[name]]
        for name, condition in step.meta.get("needs_only", {}).items():
            narrowed = _renamed(condition, tables | {"keys": keys.rows})
            tables[name] = self.slice(database, name, narrowed, locates=False)
        sql = self.project.without_views(step.sql)
        for name, table in tables.items():
            sql = sql.replace(relation(name), table)
        others = set(step.reads) - set(sliced) - self._cached
        is_confined = holders and not any(BLOB_KEY in step.reads[name] for name in others)
        reads_facts = not self._cached.isdisjoint(step.reads)
        blobs = self._blobs(database, *holders) if reads_facts and is_confined else None
        return self._with_facts(step, sql, blobs)

    def slice(
        self, database: DuckDBPyConnection, name: str, condition: str, *, locates: bool = True
    ) -> str:
        """Those rows as a table, since DuckDB would not know from a filter how few are left."""
        if (name, condition) not in self._slices:
            table, step = relation(name), self.project.steps.get(name)
            is_table = step and step.kind == "table"
            where = located(database, table, condition) if locates and is_table else condition
            rows = where and self.scratch_table(database, f"from {table} where {where}")[0]
            self.offer_slice(name, condition, rows or f"(from {table} limit 0)")
        return self._slices[name, condition]

    def offer_slice(self, name: str, condition: str, table: str) -> None:
        """A table that was just updated has those rows at hand for the steps that follow."""
        self._slices[name, condition] = table

    def _with_facts(self, step: Step, sql: str, blobs: frozenset[int] | None) -> str:
        for name in self.raw.files:
            if relation(source := RAW + name) in sql:
                rows = self.raw.rows(source, blobs if source in self._cached else None)
                sql = sql.replace(relation(source), rows)
        return sql

    def _with_raw(self, query: str) -> str:
        return re.sub(rf"\b{re.escape(RAW)}\w+", lambda name: self.raw.rows(name[0]), query)

    def _exist(self, database: DuckDBPyConnection, rows: str) -> bool:
        if rows not in self._answers:
            self._answers[rows] = bool(database.execute(f"from ({rows}) limit 1").fetchall())
        return bool(self._answers[rows])

    def _seen_by(
        self, database: DuckDBPyConnection, step: Step, name: str, key: str | None = None
    ) -> str:
        """An input's changes, less those in rows and columns that the step does not use."""
        used = [column_list(self._columns(database, step, name)), key]
        listed = "".join(f"{expression}, " for expression in used if expression)
        delta, conditions = self.deltas[name], ["true"]
        if name in step.filters:
            settled = re.sub(
                rf"{HAS_FACTS}\('([\w.]+)'\)",
                lambda call: str(self._facts_around(database, name, call[1]) != []),
                step.filters[name],
            )
            conditions.append(f"try({settled})")
        if not key and name in step.meta.get("looks_up", ()):
            column = self.project.steps[name].meta["id"]
            # Whatever holds the id of a row that has come or gone has changed along with it.
            altered = f"select {column} from {delta} group by all having min(change) < 0"
            conditions.append(f"{column} in ({altered} and max(change) > 0)")
        return f"""
            select {listed} sum(change) as change from {delta} where {" and ".join(conditions)}
            group by all having sum(change) != 0
        """

    def _columns(self, database: DuckDBPyConnection, step: Step, name: str) -> list[str]:
        """In a step that reads cached facts, a blob's key counts only if it leads to other ones."""
        columns, facts = step.reads[name], self._cached.intersection(step.reads)
        if BLOB_KEY not in columns or not facts:
            return columns
        if any(self._facts_differ(database, step, name, source) for source in sorted(facts)):
            return columns
        return [column for column in columns if column != BLOB_KEY]

    def _facts_around(
        self, database: DuckDBPyConnection, name: str, source: str
    ) -> list[tuple[str, str]] | None:
        """The files that a table lost and gained, each with the rows that a source has of them.

        None where that is not known.
        """
        sides = []
        for raw, condition in ((self.earlier, "change < 0"), (self.raw, "change > 0")):
            files = f"(from {self.deltas[name]} where {condition})"
            if not raw or (blobs := self._blobs(database, files)) is None:
                return None
            if rows := raw.rows_of(source, blobs):
                sides.append((files, rows))
        return sides

    def _facts_differ(
        self, database: DuckDBPyConnection, step: Step, name: str, source: str
    ) -> bool:
        """Whether the files that changed in a table lead to other rows of a source."""
        if not (sides := self._facts_around(database, name, source)):
            return sides is None
        # A step that hands the key on changes with it, even where it leads to the same facts.
        is_only_joined = (
            step.only_joins_blobs and self.project.steps[name].meta.get("id") == FILE_ID
        )
        used = [c for c in step.reads[source] if c != BLOB_KEY or not is_only_joined]
        fact = ", ".join(f"facts.{column_list([column])}" for column in used) or "1"
        owner = f"files.{FILE_ID}" if is_only_joined else "null"
        signed = " union all ".join(
            f"select {owner} as owner, row({fact}) as fact, files.change "
            f"from {files} as files inner join {rows} as facts using ({BLOB_KEY})"
            for files, rows in sides
        )
        query = f"select 1 from ({signed}) group by owner, fact having sum(change) != 0"
        return self._exist(database, query)

    def _blobs(self, database: DuckDBPyConnection, *tables: str) -> frozenset[int] | None:
        """The keys of the blobs in these tables. None where there are too many to list."""
        if tables not in self._answers:
            query = " union all ".join(f"select {BLOB_KEY} from {table}" for table in tables)
            query = f"select distinct * from ({query}) where {BLOB_KEY} is not null"
            rows = database.execute(f"{query} limit {MOST_BLOBS + 1}").fetchall()
            self._answers[tables] = (
                frozenset(k for (k,) in rows) if len(rows) <= MOST_BLOBS else None
            )
        found: frozenset[int] | None = self._answers[tables]
        return found


def _renamed(sql: str, tables: Mapping[str, str]) -> str:
    return re.sub(r"\w+", lambda word: tables.get(word[0], word[0]), sql)
