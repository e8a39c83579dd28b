"""Copy the example, damage a graph, and compare two graphs."""

import os
import shutil

import duckdb

from codekb.quoting import exact_file, literal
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
    flip_a_byte(file, 3 * 4096 + number * 256 * 1024 + 100)


def differences(first, second):
    """The rows that only one of two graphs has, apart from timestamps, by table."""
    pairs = {
        file.stem: [
            f"read_parquet({exact_file(path)})"
            for path in (file, second / "current/parquet" / file.name)
        ]
        for file in (first / "current/parquet").glob("*.parquet")
    }
    return _differences(duckdb.connect(), pairs)


def differences_in_work(first, second):
    """The same for every table that the two builds made, where a fault shows sooner."""
    with duckdb.connect() as database:
        for name, kb in (("a", first), ("b", second)):
            database.execute(f"attach {literal(kb / 'work/codekb.duckdb')} as {name} (read_only)")
        tables = database.sql("""
            select distinct table_name from duckdb_tables()
            where schema_name = 'main' and table_name != 'last_build'
        """).fetchall()
        return _differences(database, {name: (f"a.{name}", f"b.{name}") for (name,) in tables})


def _differences(database, pairs):
    found = {}
    for name, relations in pairs.items():
        a, b = (f"select columns(lambda c: c not in {TIMES}) from {r}" for r in relations)
        if rows := database.sql(f"({a} except all {b}) union all ({b} except all {a})").fetchall():
            found[name] = rows[:3]
    return found
