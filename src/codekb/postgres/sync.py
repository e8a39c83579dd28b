"""Bring one PostgreSQL table in line with the graph, touching only rows that codekb owns."""

import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import duckdb
import psycopg

from codekb.postgres.tables import Table

TIMESTAMPS = ("created_at", "updated_at", "indexed_at")
"""They go in with a row, and never make it differ."""


@dataclass
class Changes:
    rows: int = 0
    inserted: int = 0
    updated: int = 0
    deleted: int = 0
    adopted: int = 0


class TableSync:
    """The graph's rows wait in the temporary table `new_<name>`, under the ids they will have."""

    def __init__(self, database: psycopg.Connection[Any], table: Table, repo: str) -> None:
        self._database, self.table, self._repo = database, table, repo
        self.changes = Changes()
        self._name, self._new = table.name, f"new_{table.name}"
        self._owned = f"select id from codekb_rows where table_name = '{table.name}'"
        self._columns: list[str] = []

    def stage(self, rows: duckdb.DuckDBPyRelation) -> None:
        self._columns = rows.columns
        self._run(f"""
            create temporary table {self._new} as
            select id as graph_id, {", ".join(self._columns)} from {self._name} limit 0
        """)
        copy_in = f"copy {self._new} from stdin (format csv)"
        with tempfile.TemporaryDirectory() as folder, self._database.cursor().copy(copy_in) as copy:
            file = Path(folder, "rows.csv")
            storable = ", ".join(map(_storable, rows.columns, map(str, rows.types)))
            rows.select(f"id as graph_id, {storable}").write_csv(str(file), header=False)
            with file.open("rb") as blocks:
                while block := blocks.read(1 << 20):
                    copy.write(block)
        self._run(f"analyze {self._new}")
        for column, table in {"id": self._name, **self.table.references}.items():
            self._run(f"""
                update {self._new} as new set {column} = owned.id from codekb_rows as owned
                where owned.table_name = '{table}' and owned.id != owned.graph_id
                    and owned.graph_id = new.{column}
            """)
        if self.table.completion:
            self._run(self.table.completion)

    def owns_rows(self) -> bool:
        return bool(self._run(f"{self._owned} limit 1"))

    def add_no_new(self, column: str) -> None:
        """Keep only the staged rows that the table already has, with the same value in `column`."""
        self._run(f"""
            delete from {self._new} as new where not exists (
                select from {self._name} as old where old.id = new.id and {_same(column)}
            )
        """)

    def find_foreign_rows(self) -> int:
        """Count the rows under our keys or ids that somebody else wrote, and note them."""
        same_key = " and ".join(_same(column) for column in self.table.key) or "false"
        return self._run(f"""
            create temporary table foreign_{self._name} as
            with unowned as (
                select * from {self._name} as old
                where not exists (select from ({self._owned}) as owned where owned.id = old.id)
            )
            select distinct on (graph_id) * from (
                select new.graph_id, old.id from {self._new} as new
                join unowned as old on {same_key}
                union
                select new.graph_id, old.id from {self._new} as new join unowned as old using (id)
            ) as met
            order by graph_id, id
        """)

    def adopt(self) -> None:
        """Take the foreign rows over under their own ids, which their readers may hold."""
        self.changes.adopted = self._run(f"""
            update {self._new} as new set id = old.id from foreign_{self._name} as old
            where new.graph_id = old.graph_id
        """)
        self._record_ownership(f"foreign_{self._name}")

    def drop_reversed_edges(self) -> None:
        """Delete unowned edges that are one of ours the wrong way round."""
        self.changes.deleted += self._run(f"""
            delete from {self._name} as old using {self._new} as new
            where (old.src_id, old.dst_id, old.type) = (new.dst_id, new.src_id, new.type)
                and not exists (select from ({self._owned}) as owned where owned.id = old.id)
        """)

    def what_is_gone(self, columns: str) -> list[Any]:
        return self._database.execute(f"select {columns} {self._gone()}").fetchall()

    def delete_what_is_gone(self) -> None:
        self.changes.deleted += self._run(f"delete {self._gone()}")
        self._run(f"""
            delete from codekb_rows as owned where table_name = '{self._name}'
                and not exists (select from {self._new} as new where new.id = owned.id)
        """)

    def upsert(self) -> None:
        values = [column for column in self._columns if column not in ("id", "created_at")]
        compared = [column for column in values if column not in TIMESTAMPS]
        self.changes.updated = self._run(f"""
            update {self._name} as old set ({", ".join(values)}) = row({_of("new", values)})
            from {self._new} as new
            where new.id = old.id
                and ({_of("old", compared)}) is distinct from ({_of("new", compared)})
        """)
        self.changes.inserted = self._run(f"""
            insert into {self._name} ({", ".join(self._columns)})
            select {_of("new", self._columns)} from {self._new} as new
            where not exists (select from {self._name} as old where old.id = new.id)
        """)
        if self.changes.inserted:
            # The next table's foreign keys, and the next publish, are planned on these figures.
            self._run(f"analyze {self._name}")
        self._record_ownership(self._new)
        self.changes.rows = self._run(f"select from {self._new}")
        self._run(f"drop table {self._new}, foreign_{self._name}")

    def _gone(self) -> str:
        column = self.table.replaced_on
        same = f"and new.{column} = old.{column}" if column else ""
        return f"""
            from {self._name} as old
            where id in ({self._owned})
                and not exists (select from {self._new} as new where new.id = old.id {same})
        """

    def _record_ownership(self, rows: str) -> None:
        recorded = self._database.execute(
            f"""
            insert into codekb_rows (table_name, id, graph_id, repo)
            select '{self._name}', id, graph_id, %s from {rows} as new
            where not exists (select from ({self._owned}) as owned where owned.id = new.id)
            """,
            [self._repo],
        )
        if recorded.rowcount:
            self._run("analyze codekb_rows")

    def _run(self, statement: str) -> int:
        return self._database.execute(statement).rowcount


def _of(alias: str, columns: list[str]) -> str:
    return ", ".join(f"{alias}.{column}" for column in columns)


def _same(column: str) -> str:
    """Null paths compare equal, in a form that can still be hashed."""
    return (
        "coalesce(new.path, '') = coalesce(old.path, '')"
        if column == "path"
        else f"new.{column} = old.{column}"
    )


def _storable(column: str, column_type: str) -> str:
    """PostgreSQL's text holds no NUL, and its timestamps need their zone."""
    if column_type == "JSON":
        return (
            rf"regexp_replace({column}::varchar, '((?:^|[^\\])(?:\\\\)*)(?:\\u0000)+', '\1�', 'g')"
        )
    if column_type == "TIMESTAMP":
        return f"{column}::varchar || 'Z'"
    return f"replace({column}, chr(0), '�')" if column_type == "VARCHAR" else column
