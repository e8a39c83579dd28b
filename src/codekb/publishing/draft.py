"""Fill a new generation from the work database: whole, or as the last one with a difference."""

import os
import shutil
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from duckdb import DuckDBPyConnection

from codekb.folder import DATABASE
from codekb.publishing import database as published
from codekb.publishing import parquet
from codekb.runner.changes import EVERYTHING, Changes, Keys, Scope
from codekb.runner.executor import MOST_KEYS
from codekb.runner.steps import Step, column_list, relation
from codekb.search.export import parquet_file


class Draft:
    """A generation that is written whole."""

    def __init__(self, generation: Path, public: Sequence[Step]) -> None:
        self.generation, self.public = generation, public
        self._is_open = False

    def open(self, database: DuckDBPyConnection) -> None:
        if not self._is_open:
            published.attach(database, self.generation / DATABASE)
            published.declare(database, self.public)
            self._is_open = True

    def fill(self, database: DuckDBPyConnection, step: Step) -> None:
        """Give one of the database's tables its rows."""
        database.execute(
            f"insert into {published.published_table(step)} from {relation(step.name)}"
        )

    def export(self, database: DuckDBPyConnection, step: Step) -> None:
        file = parquet_file(self.generation, step.name)
        parquet.write_whole(database, f"from {relation(step.name)}", file)


class Revision(Draft):
    """A generation that starts as a copy of `base`, which holds what the tables held before."""

    def __init__(
        self, generation: Path, changes: Changes, base: Path, copy_of: Callable[[Path], Path]
    ) -> None:
        """`copy_of` gives a copy of a generation's database."""
        super().__init__(generation, changes.project.public)
        self._changes, self._base, self._copy_of = changes, base, copy_of

    def open(self, database: DuckDBPyConnection) -> None:
        published.attach(database, self._copy_of(self._base).replace(self.generation / DATABASE))

    def is_touched(self, step: Step) -> bool:
        """Whether its rows may differ from those of the base."""
        if step.name in self._changes.deltas or step.name in self._changes.replaced:
            return True
        return step.kind == "view" and self._changes.touches(step)

    def fill(self, database: DuckDBPyConnection, step: Step) -> None:
        if scope := self._scope(database, step):
            table = published.published_table(step)
            within, rows = "true", relation(step.name)
            if isinstance(scope, Keys):
                within = scope.holds(step.key)
                rows = self._changes.slice(database, step.name, within)
            database.execute(f"delete from {table} where {within}; insert into {table} from {rows}")

    def export(self, database: DuckDBPyConnection, step: Step) -> None:
        old, file = (parquet_file(place, step.name) for place in (self._base, self.generation))
        scope = self._scope(database, step)
        if not scope:
            link_or_copy(old, file)
            return
        if isinstance(scope, Keys) and parquet.is_worth_updating(old):
            within = scope.holds(step.key)
            if step.kind == "view":
                source = f"({self._changes.query_within(database, step, scope)}\n)"
            else:
                source = self._changes.slice(database, step.name, within)
            rows = f"select {column_list(step.columns)} from {source} where {within}"
            if parquet.write_updated(database, old, within, rows, file):
                return
        super().export(database, step)

    def _scope(self, database: DuckDBPyConnection, step: Step) -> Scope:
        """The part of a public model that differs from the base."""
        if not self.is_touched(step):
            return None
        if step.name in self._changes.replaced:
            return EVERYTHING
        if step.kind == "view":
            scope = self._changes.scope(database, step)
        elif "key" in step.meta:
            scope = self._changes.changed_keys(database, step)
        else:
            return EVERYTHING
        return EVERYTHING if isinstance(scope, Keys) and scope.count > MOST_KEYS else scope


def link_or_copy(old: Path, new: Path) -> None:
    with suppress(OSError):
        os.link(old, new)
        return
    shutil.copyfile(old, new)
