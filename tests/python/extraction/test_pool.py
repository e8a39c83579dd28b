import ctypes
import pickle

import pytest

from codekb_extract.engine.pool import LocalExecutor
from codekb_extract.engine.reading import Job, read_batch


class Faulty(bytes):
    """Content that takes its worker down as it is decoded, as a fault in a parser would."""

    def decode(self, *_):
        if self == b"crash":
            ctypes.string_at(0)
        while True:
            pass


@pytest.mark.parametrize("fault", [b"crash", b"hang"])
def test_a_crash_or_a_hang_costs_that_file_alone(fault, monkeypatch, request):
    monkeypatch.syspath_prepend(request.config.rootpath)
    batches = []
    executor = LocalExecutor(batches.append, workers=2)
    executor.submit([Job(1, ("text",), b"one", 5), Job(2, ("text",), Faulty(fault), 1)])
    executor.submit([Job(3, ("text",), b"three", 5)])
    executor.finish()

    def rows(table, column):
        found = [batch.tables[table].to_pylist() for batch in batches if table in batch.tables]
        return sorted((row["blob_key"], row[column]) for part in found for row in part)

    assert rows("texts", "content") == [(1, "one"), (3, "three")]
    assert rows("problems", "reason") == [
        (2, "the parser crashed or ran past limits.parse_seconds (1)")
    ]


def test_a_batch_comes_through_pickle_unchanged():
    content = b"def f(a):\n    return a.b()\n"
    batch = read_batch([Job(-(2**63), ("python",), content, 5), Job(7, ("text",), content, 5)])
    assert pickle.loads(pickle.dumps(batch)) == batch
    assert batch.tables["texts"]["blob_key"].to_pylist() == batch.keys
