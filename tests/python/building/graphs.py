"""Copy the example, and compare two graphs."""

import shutil

import duckdb

from codekb.quoting import exact_file
from support import PROJECT

TIMES = ("created_at", "updated_at", "indexed_at")


def example_at(root):
    built = shutil.ignore_patterns(".codekb", "reports")
    return shutil.copytree(PROJECT / "example", root, ignore=built)


def differences(first, second):
    """The rows that only one of two graphs has, apart from timestamps, by table."""
    found = {}
    for file in (first / "current/parquet").glob("*.parquet"):
        a, b = (
            f"select columns(lambda c: c not in {TIMES}) from read_parquet({exact_file(path)})"
            for path in (file, second / "current/parquet" / file.name)
        )
        if rows := duckdb.sql(f"({a} except all {b}) union all ({b} except all {a})").fetchall():
            found[file.stem] = rows[:3]
    return found
