"""The raw tables of one build, as the Parquet files that hold them."""

import os
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from duckdb import DuckDBPyConnection

from codekb.quoting import exact_file, literal
from codekb.runner.steps import RAW

Files = Mapping[str, Sequence[str]]
"""By the name of a raw table."""


@dataclass
class RawTables:
    files: Files
    present: Collection[str]
    """The readers that some content was given to, and the raw tables that have rows."""
    small_segments: Mapping[str, Collection[int]]
    """The blobs in each small folder of the cache, which is where those of an edit are."""

    def rows(self, name: str, blobs: Collection[int] | None = None) -> str:
        """SQL for the table, or for as little of it as holds all rows of these blobs."""
        files = self.files[name.removeprefix(RAW)]
        if blobs is None:
            return _parquet(files)
        return self.rows_of(name, blobs) or f"(from {_parquet(files[-1:])} limit 0)"

    def rows_of(self, name: str, blobs: Collection[int]) -> str | None:
        """None where it is known that they have none."""
        files, wanted = self.files[name.removeprefix(RAW)], set(blobs)
        holding = {s: keys for s, keys in self.small_segments.items() if wanted.intersection(keys)}
        if wanted.difference(*holding.values()):
            return f"(from {_parquet(files)} where blob_key in ({literal(sorted(blobs))[1:-1]}))"
        few = [file for file in files if os.path.dirname(file) in holding]
        return _parquet(few) if few else None

    def earlier(self, files: Files) -> "RawTables | None":
        """Those of the build that read these files. None where some have gone."""
        paths = [file for own in files.values() for file in own]
        folders = set(map(os.path.dirname, paths))
        small = {s: keys for s, keys in self.small_segments.items() if s in folders}
        return RawTables(files, (), small) if all(map(os.path.exists, paths)) else None


def declare_segments(database: DuckDBPyConnection, files: Files) -> None:
    """Define the macro through which dbt's sources find their files."""
    cases = " ".join(f"when {literal(name)} then {_listed(own)}" for name, own in files.items())
    database.execute(f"create or replace macro segments(name) as case name {cases} end")


def _parquet(files: Sequence[str]) -> str:
    return f"read_parquet({_listed(files)})"


def _listed(files: Sequence[str]) -> str:
    return f"[{', '.join(map(exact_file, files))}]"
