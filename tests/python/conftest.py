"""One repository and one graph, built once for every test that only reads."""

import fcntl
import os
import shutil

import pytest

import codekb
import support


@pytest.fixture(scope="session", autouse=True)
def isolated_environment(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith(("CODEKB_", "DBT_"))]:
            patch.delenv(name)
        patch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("data")))
        yield


@pytest.fixture(scope="session")
def once(tmp_path_factory):
    """`once(name, fill)` gives a folder that `fill` has filled, once for all pytest workers."""
    base = tmp_path_factory.getbasetemp()
    base = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base

    def filled(name, fill):
        folder, done, failed = base / name, base / f"{name}.done", base / f"{name}.failed"
        with open(base / f"{name}.lock", "w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            assert not failed.exists(), f"{name} could not be made; see the first failure"
            if not done.exists():
                failed.touch()
                fill(folder)
                failed.rename(done)
        return folder

    return filled


@pytest.fixture(scope="session")
def repository(once):
    """The example, with each folder of tests/fixtures beside its addons. Its name is `shop`."""

    def fill(root):
        generated = shutil.ignore_patterns(".codekb", "graphrag_manifest.json", "__pycache__")
        for part in (support.PROJECT / "example", support.FIXTURES):
            if part.exists():
                shutil.copytree(part, root, dirs_exist_ok=True, ignore=generated)
        support.commit(root)

    return once("shop", fill)


@pytest.fixture(scope="session")
def kb_dir(once, repository):
    return once("shop-graph", lambda folder: support.build(repository, kb=folder))


@pytest.fixture(scope="session")
def graph(kb_dir):
    return codekb.open(kb_dir)
