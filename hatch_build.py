"""The build backend: Hatchling's, with a hook that puts the compiled dbt project into the wheel."""

import os
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from typing import Any

import hatchling.build
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

ROOT = Path(__file__).parent
IN_WHEEL = "codekb/dbt_project/target/replay/steps.json"


def __getattr__(name: str) -> Any:
    return getattr(hatchling.build, name)


def get_requires_for_build_wheel(config_settings: dict[str, Any] | None = None) -> list[str]:
    """Hatchling's own option for this would also install them for an editable build."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    return hatchling.build.get_requires_for_build_wheel(config_settings) + project["dependencies"]


class CompileProject(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._scratch = tempfile.TemporaryDirectory()
        if version == "editable":
            return
        steps = Path(self._scratch.name, "steps.json")
        path = [str(ROOT / "src"), str(ROOT / "extract"), os.environ.get("PYTHONPATH", "")]
        subprocess.run(
            [sys.executable, "-BP", "-m", "codekb.runner.compiling", steps.parent, steps],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, path))},
            check=True,
        )
        build_data["force_include"][str(steps)] = IN_WHEEL

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()
