"""Extraction on a real Dask scheduler with two worker processes, on loopback."""

import importlib.util
import os
import signal
import socket

import duckdb
import pytest

from codekb import InputError
from codekb_extract.engine import cluster, run
from codekb_extract.files.plan import make_plan
from codekb_extract.pipeline import extract
from support import commit, require


@pytest.fixture(autouse=True)
def dask():
    require(importlib.util.find_spec("distributed"), "needs the dask extra")


def facts(extracted):
    described_by_time = {"builds"}
    return {
        name: sorted(map(repr, duckdb.read_parquet(files).fetchall()))
        for name, files in extracted.tables.items()
        if name not in described_by_time
    }


def test_a_cluster_that_loses_a_worker_gives_the_same_facts(tmp_path, monkeypatch):
    from distributed import Client, LocalCluster

    files = {f"m{n}.py": f"def f{n}():\n    return f{n}()\n" for n in range(400)}
    root = commit(tmp_path / "repo", files)
    monkeypatch.setattr(run, "BATCH_FILES", 10)
    options = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, **options) as workers, Client(workers) as client:
        victim = min(client.run(os.getpid).values())

        def kill_midway(done, total):
            if done == total // 2:
                os.kill(victim, signal.SIGKILL)

        plan = make_plan([root], tmp_path / "remote", scheduler=workers.scheduler_address)
        remote = extract(plan, kill_midway)
        assert victim not in client.run(os.getpid, on_error="ignore").values()
    assert remote.parsed == 400
    assert facts(remote) == facts(extract(make_plan([root], tmp_path / "local")))


def test_an_absent_scheduler_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        with pytest.raises(InputError, match=f"no Dask scheduler with a worker at {address}"):
            extract(make_plan([commit(tmp_path / "repo")], tmp_path / "kb", scheduler=address))
