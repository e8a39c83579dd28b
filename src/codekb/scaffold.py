"""Write a dbt project that uses codekb as a package, and a workflow that builds it."""

import json
import os
import re
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path

from codekb.errors import InputError
from codekb.project import project_dir
from codekb_extract.files import git

TEMPLATES = Path(__file__).with_name("host_project")
WORKFLOW = ".github/workflows/codekb.yml"


def write_host_project(folder: Path) -> list[Path]:
    """Write the project into `folder`, and the workflow into the repository around it."""
    folder, here = folder.resolve(), Path.cwd()
    nearest = next(path for path in (folder, *folder.parents) if path.is_dir())
    root = git.worktree_root(nearest) or (here if folder.is_relative_to(here) else folder)
    inner = folder.relative_to(root)
    head = git.ask(root, "symbolic-ref", "--short", "refs/remotes/origin/HEAD") or "main"
    values = {
        # Inside a Jinja string that is inside a YAML string.
        "PROJECT": json.dumps(repr(str(project_dir())))[1:-1],
        "REPOSITORY": json.dumps(Path(os.path.relpath(root, folder)).as_posix()),
        "FOLDER": json.dumps(inner.as_posix()),
        "SITE": json.dumps((inner / "target/static_index.html").as_posix()),
        "BRANCH": json.dumps(head.removeprefix("origin/")),
        "REQUIREMENT": json.dumps(_requirement()),
    }
    renamed = {"workflow.yml": root / WORKFLOW, "gitignore": folder / ".gitignore"}
    targets = {
        template: renamed.get(template.name, folder / template.relative_to(TEMPLATES))
        for template in sorted(TEMPLATES.rglob("*"))
        if template.is_file()
    }
    if taken := [target for target in targets.values() if os.path.lexists(target)]:
        raise InputError(f"{taken[0]} exists already, so nothing was written")
    for template, target in targets.items():
        target.parent.mkdir(parents=True, exist_ok=True)
        text = re.sub(r"@([A-Z]+)@", lambda match: values[match[1]], template.read_text("utf-8"))
        target.write_text(text, "utf-8")
    return list(targets.values())


def _requirement() -> str:
    """The git URL that codekb was installed from, where CI can reach it too."""
    try:
        origin = json.loads(distribution("codekb").read_text("direct_url.json") or "{}")
    except PackageNotFoundError:
        origin = {}
    if "vcs_info" in origin and origin["url"].startswith("https://"):
        return f"git+{origin['url']}@{origin['vcs_info']['commit_id']}"
    return "${{ vars.CODEKB_REQUIREMENT }}"
