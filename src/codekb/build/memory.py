"""How much memory a build gives DuckDB. Left alone, it keeps every table that it has made."""

import os
from collections.abc import Mapping, Sequence

from duckdb import DuckDBPyConnection

BASE_BYTES = 300_000_000
BYTES_PER_CORE = 100_000_000
BYTES_PER_FACT_BYTE = 4
UNITS = {"KiB": 2**10, "MiB": 2**20, "GiB": 2**30, "TiB": 2**40}


def limit_memory(database: DuckDBPyConnection, tables: Mapping[str, Sequence[str]]) -> None:
    """Lower DuckDB's limit to suit the size of the raw tables. The rest spills to disk."""
    names = ("threads", "memory_limit", "block_allocator_memory")
    settings = ", ".join(f"current_setting('{name}')" for name in names)
    ((cores, default, pool),) = database.execute(f"select {settings}").fetchall()
    fact_bytes = sum(os.path.getsize(file) for files in tables.values() for file in files)
    wanted = BASE_BYTES + BYTES_PER_CORE * cores + BYTES_PER_FACT_BYTE * fact_bytes
    amount, unit = default.split()
    # The pool cannot shrink, so a limit that stands already is kept.
    if pool == "0 bytes" and wanted < float(amount) * UNITS.get(unit, 0):
        # Blocks that come from a pool are used again, where others go back to the system.
        for setting in ("memory_limit", "block_allocator_memory"):
            database.execute(f"set {setting} = '{wanted}B'")
