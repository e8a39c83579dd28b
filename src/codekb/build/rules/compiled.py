"""A user's project as steps. dbt compiles a copy of it, once for each change."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from codekb.build.compiled import compiled_project
from codekb.build.rules.projects import PACKAGES, PROFILES_FILE, PROJECT_FILE, OwnProject
from codekb.errors import BuildError
from codekb.folder import GraphFolder, write_atomically
from codekb.project import project_dir, project_version
from codekb.publishing.checksums import Checksums
from codekb.runner.steps import WORK, Step
from codekb_extract.engine.survey import hash_files

MOST_SECONDS = 300
"""For compiling a project, and again for running it."""
KEPT_VARIABLES = ("PYTHONPATH", "PYTHONHOME", "LD_LIBRARY_PATH")
"""What Python may need in order to start. The project can read these, and no others."""
ALWAYS_WHOLE = "{% macro is_incremental() %}{{ return(false) }}{% endmacro %}"


def compiled_steps(
    project: OwnProject, graph: GraphFolder, on_progress: Callable[[str], None]
) -> list[Step]:
    """Each comes after those that it needs."""
    name = os.fsencode(os.path.relpath(project.folder, graph.path))
    place = graph.work / "rules" / hashlib.sha256(name).hexdigest()[:16]
    compiler = hash_files(Path(__file__).parent.glob("*.py"))[:16]
    file = place / f"{project.digest}-{project_version()}-{compiler}.json"
    if not Checksums(place).matches(file):
        on_progress(f"Compiling {project.folder.name}")
        shutil.rmtree(place, ignore_errors=True)
        write_atomically(file, _compile(project, place / "copy"))
        Checksums(place).record([file])
    # A refusal is kept too, so that each later edit does not wait to hear it again.
    stored = json.loads(file.read_bytes())
    if "error" in stored:
        raise BuildError(stored["error"])
    return [Step(**step) for step in stored["steps"]]


def _compile(project: OwnProject, copy: Path) -> bytes:
    config = project.config | {"profile": "codekb", "packages-install-path": PACKAGES}
    _write(copy, project.files)
    _write(copy, _settings(config))
    _write(copy / PACKAGES / "codekb", _stand_in())
    taken = {name: step.kind for name, step in compiled_project().steps.items()}
    try:
        done = subprocess.run(
            [sys.executable, "-BP", "-m", "codekb.build.rules.compiling"],
            input=json.dumps(taken).encode(),
            cwd=copy,
            env={name: os.environ[name] for name in KEPT_VARIABLES if name in os.environ},
            capture_output=True,
            timeout=MOST_SECONDS,
            check=False,
        )
        if done.returncode:
            raise BuildError(f"dbt failed: {done.stderr.decode(errors='replace').strip()}")
        return (copy / "target" / "steps.json").read_bytes()
    except subprocess.TimeoutExpired:
        return json.dumps({"error": f"compiling took more than {MOST_SECONDS} s"}).encode()
    finally:
        shutil.rmtree(copy, ignore_errors=True)


def _settings(config: dict[str, Any]) -> dict[str, bytes]:
    """The user's profile can load plugins and attach databases, so it is never used."""
    import yaml

    # No such folder exists, so dbt could not open a database even if it were made to try.
    output = {"type": "duckdb", "path": f"{os.devnull}/{WORK}.duckdb", "threads": 1}
    profile = {"codekb": {"target": "build", "outputs": {"build": output}}}
    macros = [*config.get("macro-paths", ["macros"]), "codekb_macros"]
    return {
        PROJECT_FILE: yaml.safe_dump(config | {"macro-paths": macros}, sort_keys=False).encode(),
        PROFILES_FILE: yaml.safe_dump(profile).encode(),
        "codekb_macros/is_incremental.sql": ALWAYS_WHOLE.encode(),
    }


def _stand_in() -> dict[str, bytes]:
    """codekb's package, with its macros and the names of its public models. It parses quickly."""
    root = project_dir()
    files = {str(f.relative_to(root)): f.read_bytes() for f in root.glob("macros/**/*.sql")}
    files |= {f"models/{step.name}.sql": b"select 1" for step in compiled_project().public}
    return files | {PROJECT_FILE: b"{name: codekb, models: {codekb: {+access: public}}}"}


def _write(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
