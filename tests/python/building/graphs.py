"""Copy the example, damage a graph, and compare two graphs."""

import os
import shutil
from collections import Counter, defaultdict

import duckdb

from codekb.build.compiled import compiled_project
from codekb.quoting import exact_file, literal
from codekb.runner.functions import FUNCTIONS, functions_declared
from codekb.runner.steps import PREVIOUS, column_list, relation
from support import PROJECT

TIMES = ("created_at", "updated_at", "indexed_at")


def example_at(root):
    built = shutil.ignore_patterns(".codekb", "reports")
    return shutil.copytree(PROJECT / "example", root, ignore=built)


def flip_a_byte(file, offset=None):
    """The file keeps its size and its time of change."""
    status, content = file.stat(), bytearray(file.read_bytes())
    content[offset or len(content) // 2] ^= 0xFF
    file.write_bytes(content)
    os.utime(file, ns=(status.st_atime_ns, status.st_mtime_ns))


def damage_table(file, table):
    """The database still opens, and fails only when the table is read."""
    with duckdb.connect(file, read_only=True) as database:
        block = f"select block_id from pragma_storage_info('{table}') where block_id >= 0"
        (number,) = database.sql(block).fetchone()
        (size,) = database.sql("select block_size from pragma_database_size()").fetchone()
    flip_a_byte(file, 3 * 4096 + number * size + 100)


def differences(first, second):
    """By table, some rows that only the first graph has (-) and only the second (+)."""
    a, b = _published_rows(first), _published_rows(second)
    found = {}
    for name in sorted(a.keys() | b.keys()):
        for sign, rows in (("-", a[name] - b[name]), ("+", b[name] - a[name])):
            if rows:
                shown = [f"{sign} {row[:600]}" for row in sorted(rows)[:3]]
                found.setdefault(name, []).extend([*shown, f"{sign} {rows.total()} in all"])
    return found


def _published_rows(kb):
    """Each table, view and Parquet file: its rows without their timestamps, and its columns."""
    current, rows = (kb / "current").resolve(), defaultdict(Counter)
    with duckdb.connect() as database:
        database.execute(f"attach {literal(current / 'kb.duckdb')} as kb (read_only); use kb")
        relations = {name: name for (name,) in database.sql("show tables").fetchall()} | {
            file.name: f"read_parquet({exact_file(file)})"
            for file in current.glob("parquet/*.parquet")
        }
        for name, source in relations.items():
            texts = database.sql(f"""
                with t as (select columns(lambda c: c not in {TIMES}) from {source})
                select t::text from t
                union all
                select column_name || ' ' || column_type from (describe from {source})
            """)
            rows[name].update(text for (text,) in texts.fetchall())
    return rows


def stale_tables(kb):
    with duckdb.connect(kb / "work/codekb.duckdb", read_only=True) as database:
        return stale_rows(database, compiled_project())


def stale_rows(database, project):
    """By model: a few rows that its table lacks (+) or should not have (-).

    Each model reads its inputs as they stand, so the one that is named has the wrong `meta`.
    """
    tables = [step for step in project.steps.values() if step.kind == "table"]
    with functions_declared(database, FUNCTIONS):
        found = {step.name: _stale_in(database, step) for step in tables}
    return {name: rows for name, rows in found.items() if rows}


def _stale_in(database, step):
    is_dated = any(name.startswith(PREVIOUS) for name in step.reads)
    columns = column_list(name for name in step.columns if not (is_dated and name in TIMES))
    rows = database.execute(f"""
        select if(change > 0, '+ ', '- ') || to_json(rows) from (
            select {columns}, sum(_side) as change from (
                select *, -1 as _side from {relation(step.name)}
                union all by name
                select *, 1 as _side from ({step.sql}\n)
            ) group by all having change != 0
        ) as rows
        limit 5
    """).fetchall()
    return [row for (row,) in rows]
