"""Copy the example, damage a graph, and compare two graphs."""

import os
import shutil
from collections import Counter, defaultdict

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
        for name, relation in relations.items():
            texts = database.sql(f"""
                with t as (select columns(lambda c: c not in {TIMES}) from {relation})
                select t::text from t
                union all
                select column_name || ' ' || column_type from (describe from {relation})
            """)
            rows[name].update(text for (text,) in texts.fetchall())
    return rows
