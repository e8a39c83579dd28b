"""Find the compiled project, and have it made where there is none of this version."""

import os
import subprocess
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path

from codekb.build.user_cache import install_folder
from codekb.errors import BuildError
from codekb.folder import lock_file
from codekb.project import project_dir, project_version
from codekb.runner.steps import Project

FILE_NAME = "steps.json"


def compiled_project(on_progress: Callable[[str], None] = lambda _: None) -> Project:
    """A wheel brings it along. A checkout gets it on its first build, and after each change."""
    if not (project := _stored()):
        on_progress("Compiling the dbt project")
        _compile()
        _stored.cache_clear()
        if not (project := _stored()):
            raise BuildError(f"the dbt project in {project_dir()} changed while it was compiled")
    return project


def _places() -> list[Path]:
    return [project_dir() / "target" / "replay", install_folder() / "replay"]


@cache
def _stored() -> Project | None:
    for place in _places():
        try:
            project = Project.load((place / FILE_NAME).read_bytes())
        except (OSError, ValueError, TypeError, KeyError):
            continue
        if project.version == project_version():
            return project
    return None


def _compile() -> None:
    own, cached = _places()
    place = own if os.access(own if own.exists() else project_dir(), os.W_OK) else cached
    place.mkdir(parents=True, exist_ok=True)
    with lock_file(place / "compile.lock"):
        _stored.cache_clear()
        if _stored():
            return  # Another process has made it meanwhile.
        # -P keeps the working directory, which may be the indexed code, off the import path.
        command = [sys.executable, "-P", "-m", "codekb.runner.compiling"]
        command += [str(place), str(place / FILE_NAME)]
        done = subprocess.run(command, capture_output=True, text=True, cwd=place, check=False)
    if done.returncode:
        raise BuildError(f"the dbt project does not compile: {done.stderr.strip()}")


if __name__ == "__main__":
    compiled_project(print)
