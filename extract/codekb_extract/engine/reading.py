"""Read one file's bytes into facts, and a batch of files into Arrow tables."""

import gc
from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from codekb_extract.api.decoding import decode
from codekb_extract.api.facts import MASKED, TABLES, Facts, Row
from codekb_extract.api.source import Source
from codekb_extract.engine.policy import (
    MAYBE_PASSWORD,
    NEEDS_EXTRA,
    NO_GRAMMAR,
    is_code,
    readers_among,
    reading_with,
)
from codekb_extract.engine.processes import limit_cpu_time
from codekb_extract.engine.registry import hooks

if TYPE_CHECKING:
    import pyarrow as pa


class Job(NamedTuple):
    key: int
    readers: tuple[str, ...]
    content: bytes
    seconds: int
    """The CPU time that it may take."""
    encoding: str | None = None
    """What the settings say of it."""


class Batch(NamedTuple):
    keys: list[int]
    tables: "dict[str, pa.Table]"

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle takes a table apart by columns, at three times the cost of Arrow's own format."""
        from codekb_extract.engine.arrow import to_stream

        return _unpickle_batch, (self.keys, {n: to_stream(t) for n, t in self.tables.items()})


def _unpickle_batch(keys: list[int], streams: dict[str, bytes]) -> Batch:
    from codekb_extract.engine.arrow import from_stream

    return Batch(keys, {name: from_stream(stream) for name, stream in streams.items()})


def read_file(
    path: str, content: bytes, encoding: str | None = None, *, masks: bool = True
) -> Facts:
    """The facts of a file that has this name and content.

    Without `masks` they hold its secrets, and must be neither stored nor shown.
    """
    return read_content(reading_with(path, lambda: content), content, encoding, masks=masks)


def read_content(
    names: Sequence[str], content: bytes, encoding: str | None = None, *, masks: bool = True
) -> Facts:
    facts = Facts()
    readers = readers_among(names)
    is_binary_format = any(reader.binary for reader in readers)
    decoded = None if is_binary_format or not names else decode(content, encoding)
    if not decoded and not is_binary_format:
        if readers:
            facts.problem("binary content in a file that is named like text")
        return facts
    if decoded and MAYBE_PASSWORD in names and len(decoded.text.split(maxsplit=1)) == 1:
        facts.problem(f"{MASKED}the whole file, by its name", 1)
        return facts
    if decoded and decoded.doubt:
        facts.problem(decoded.doubt)
    if NO_GRAMMAR in names:
        facts.problem(NEEDS_EXTRA)
    source = Source(content, decoded, is_code=is_code(names), masks=masks)
    source.report_secrets(facts)
    for reader in readers:
        try:
            reader.read(source, facts)
        except RecursionError:
            facts.problem(f"nested too deeply for the {reader.name} reader; only partly read")
        except Exception as error:
            facts.problem(f"the {reader.name} reader failed with {error!a:.200}")
    for finish in hooks("finish"):
        finish(source, facts)
    return facts


def read_batch(jobs: Sequence[Job]) -> Batch:
    """Read `jobs` in a worker process, which dies if one of them overruns its time."""

    def read(job: Job) -> tuple[int, Facts]:
        limit_cpu_time(job.seconds)
        return job.key, read_content(job.readers, job.content, job.encoding)

    gc.disable()  # Its passes over a batch's many small rows cost more than they free.
    try:
        return to_batch(map(read, jobs))
    finally:
        limit_cpu_time(0)
        gc.enable()


def to_batch(files: Iterable[tuple[int, Facts]]) -> Batch:
    from codekb_extract.engine.arrow import to_arrow

    keys = []
    rows: dict[type[Row], list[Row]] = defaultdict(list)
    row_keys: dict[type[Row], array[int]] = defaultdict(partial(array, "q"))
    for key, facts in files:
        keys.append(key)
        for row_type, found in facts.rows.items():
            rows[row_type] += found
            row_keys[row_type] += array("q", [key]) * len(found)
    return Batch(keys, {TABLES[t].name: to_arrow(TABLES[t], rows[t], row_keys[t]) for t in rows})
