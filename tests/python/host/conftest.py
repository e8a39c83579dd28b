import shutil
from pathlib import Path

import pytest

from support import build, cli, commit

FILES = {
    "core/__init__.py": "",
    "core/money.py": "",
    "web/__init__.py": "",
    "web/views.py": "import core.money\n",
    # The sample rule speaks of the top-level folders alone.
    "web/core/widgets.py": "import web.views\n",
}


@pytest.fixture
def root(tmp_path):
    """A repository in which `codekb init` has run."""
    root = commit(tmp_path / "app", FILES)
    cli("init", cwd=root)
    return root


@pytest.fixture
def checked(once, tmp_path):
    """A copy of such a repository with a project of every kind of model, and with its graph."""

    def fill(folder):
        root = commit(folder / "app", FILES)
        cli("init", cwd=root)
        shutil.copytree(
            Path(__file__).with_name("project"), root / "code_rules", dirs_exist_ok=True
        )
        build(root, kb=root / ".codekb")

    return shutil.copytree(once("checked", fill) / "app", tmp_path / "app", symlinks=True)
