"""Embed texts into the cache, on this machine or on a cluster."""

import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from functools import partial

import numpy as np
import pyarrow as pa

from codekb.search.cache import SCHEMA, VectorCache
from codekb.search.loading import load
from codekb.search.models import Model, ModelUnavailable
from codekb_extract.engine.cluster import ClusterExecutor
from codekb_extract.engine.pool import usable_cores

BATCH_TEXTS = 32
SAVE_SECONDS = 10
"""The most work that a kill can lose."""

Batch = Sequence[tuple[str, str]]
"""Texts, each after its hash."""


def embed(
    model: Model,
    texts: Mapping[str, str],
    cache: VectorCache,
    scheduler: str | None,
    on_progress: Callable[[str], None],
) -> None:
    """Put the vectors of `texts`, given by hash, into the cache as they come."""
    encode = partial(encode_batch, model, load(model).revision)
    receiver = _Receiver(cache, len(texts), on_progress)
    executor = (
        ClusterExecutor(scheduler, encode, receiver.add)
        if scheduler
        else _ThreadExecutor(encode, receiver.add)
    )
    items = list(texts.items())
    try:
        for start in range(0, len(items), BATCH_TEXTS):
            executor.submit(items[start : start + BATCH_TEXTS])
        executor.finish()
    finally:
        receiver.save()


def encode_batch(model: Model, revision: str, batch: Batch) -> pa.Table:
    """A worker loads the model by itself, so it needs no disk in common with the build."""
    encoder = load(model)
    if encoder.revision != revision:
        raise ModelUnavailable(f"a worker has {model.name} at {encoder.revision}, not {revision}")
    encoded = encoder.encode_passages([text for _, text in batch])
    rows = []
    for (text_hash, _), (vectors, indices) in zip(batch, encoded, strict=True):
        if not np.isfinite(vectors).all():
            raise ModelUnavailable(f"the model {model.name} gives values that are not finite")
        rows += [{"text_hash": text_hash, "vector": row, "indices": indices} for row in vectors]
    return pa.Table.from_pylist(rows, SCHEMA)


class _ThreadExecutor:
    """This machine's cores. Threads will do, since the models let go of the GIL."""

    def __init__(
        self, function: Callable[[Batch], pa.Table], deliver: Callable[[pa.Table], None]
    ) -> None:
        self._function, self._deliver = function, deliver
        self._pool = ThreadPoolExecutor(usable_cores())
        self._running: set[Future[pa.Table]] = set()

    def submit(self, batch: Batch) -> None:
        while len(self._running) >= usable_cores():
            self._collect()
        self._running.add(self._pool.submit(self._function, batch))

    def finish(self) -> None:
        while self._running:
            self._collect()
        self._pool.shutdown()

    def _collect(self) -> None:
        done, self._running = wait(self._running, return_when=FIRST_COMPLETED)
        for future in done:
            self._deliver(future.result())


class _Receiver:
    """Saves vectors every few seconds, and tells how long the rest will take."""

    def __init__(self, cache: VectorCache, total: int, on_progress: Callable[[str], None]) -> None:
        self._cache, self._total, self._on_progress = cache, total, on_progress
        self._pending: list[pa.Table] = []
        self._done = 0
        self._started = self._saved = time.monotonic()

    def add(self, vectors: pa.Table) -> None:
        self._pending.append(vectors)
        self._done += len(set(vectors["text_hash"].to_pylist()))
        if time.monotonic() - self._saved > SAVE_SECONDS:
            self.save()
        seconds = (time.monotonic() - self._started) * (self._total - self._done) / self._done
        left = f"{seconds / 60:.0f} min" if seconds >= 90 else f"{seconds:.0f} s"
        self._on_progress(f"Embedding {self._done:,}/{self._total:,} texts, about {left} left")

    def save(self) -> None:
        if self._pending:
            self._cache.add(pa.concat_tables(self._pending))
        self._pending, self._saved = [], time.monotonic()
