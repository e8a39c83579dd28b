"""Have dbt compile the copy of a user's project in the working directory.

It is a program of its own. It reads the kinds of codekb's steps, by name, as JSON from its input,
and leaves the steps or a refusal in `target/steps.json`.
"""

import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Any

from dbt.cli.main import dbtRunner

from codekb.build.rules.compiled import MOST_SECONDS
from codekb.build.rules.confinement import confine_jinja, confine_process
from codekb.build.rules.manifest import own_steps
from codekb.errors import InputError
from codekb_extract.engine.processes import end_after

HINTS = {
    "which was not found": "Of codekb's models, a project can use the public ones.",
    "Env var required": "codekb keeps the environment from a project; use a var instead.",
}


def _manifest(folder: Path) -> dict[str, Any]:
    result = dbtRunner().invoke(
        [
            *("compile", "--no-introspect", "--no-populate-cache", "--no-partial-parse"),
            *("--select", "resource_type:model", "resource_type:test"),
            *("--exclude", "package:codekb", "resource_type:unit_test"),
            *("--indirect-selection", "empty", "--no-send-anonymous-usage-stats"),
            *("--project-dir", str(folder), "--profiles-dir", str(folder)),
            *("--target-path", "target", "--log-path", "logs"),
            *("--log-level", "none", "--log-level-file", "none"),
        ]
    )
    if not result.success:
        causes = [result.exception] if result.exception else [r.message for r in result.result]
        message = "; ".join(str(cause).strip() for cause in causes if cause)
        raise InputError("\n".join([message, *(h for s, h in HINTS.items() if s in message)]))
    return dict(json.loads((folder / "target" / "manifest.json").read_bytes()))


def _main() -> None:
    folder, taken = Path.cwd(), json.load(sys.stdin)
    end_after(MOST_SECONDS + 1)  # If the build is killed, nobody else enforces the limit.
    confine_jinja()
    confine_process(folder)
    try:
        steps = own_steps(_manifest(folder), taken)
        answer: dict[str, Any] = {"steps": list(map(asdict, steps))}
    except InputError as error:
        answer = {"error": str(error)}
    (folder / "target").mkdir(exist_ok=True)
    (folder / "target" / "steps.json").write_text(json.dumps(answer))


if __name__ == "__main__":
    _main()
