import sys
from pathlib import Path

import click

from codekb.check import Finding
from codekb.commands._shared import json_option, kb_option
from codekb.folder import DEFAULT_NAME, GraphFolder
from codekb_extract.files import git
from codekb_extract.files.plan import checked_root, open_repository
from codekb_extract.files.settings import FILE_NAME, Settings

MOST_SHOWN = 50
ROOT_MARKS = (FILE_NAME, DEFAULT_NAME, Settings.manifest_out)
STALE = "The manifest is stale. Run codekb build, and commit it."
FORBIDDEN = (
    "Make these changes from an editable module. For a deliberate upgrade, list the paths as "
    f"allow_edits under [odoo] in {FILE_NAME}, and merge that first: the base's rules apply."
)


@click.command("check")
@click.argument("path", required=False)
@click.option("--since", metavar="REF", help="Check the edit policy of the changes since REF.")
@click.option("--addons-path", metavar="PATH", help="The folder that the manifest should cover.")
@click.option("--manifest-out", metavar="FILE", help="Where the repository's manifest is.")
@kb_option
@json_option
def command(
    path: str | None, since: str | None, kb: str | None, as_json: bool, **flags: str | None
) -> None:
    """Check that the committed manifest is fresh, or with --since, that no protected file changed.

    Neither needs a graph. PATH is the repository, by default the one around the working directory.
    """
    from codekb import formats
    from codekb.check.freshness import stale_parts
    from codekb.check.policy import forbidden_changes

    root = checked_root(Path(path)) if path else _root_around(Path.cwd())
    folder = GraphFolder.find(kb) if kb or not path else GraphFolder.beside(root)
    repository = open_repository(root, folder.path, {k: v for k, v in flags.items() if v})
    findings: list[Finding] | None
    if since is not None:
        findings = forbidden_changes(repository, since, folder.path)
        verdict = FORBIDDEN if findings else f"No protected file has changed since {since}."
    elif (findings := stale_parts(repository)) is None:
        verdict = "There are no editable Odoo modules, so no manifest is needed."
    else:
        verdict = STALE if findings else "The manifest is fresh."
    if as_json:
        click.echo(formats.as_json([finding._asdict() for finding in findings or ()]))
    else:
        click.echo(formats.printable("\n".join([*_lines(findings or []), verdict])))
    sys.exit(1 if findings else 0)


def _root_around(here: Path) -> Path:
    """The worktree's root, or a folder within it that is indexed as a repository of its own."""
    top = git.worktree_root(here)
    folders = [f for f in (here, *here.parents) if f.is_relative_to(top or here)]
    return next((f for f in folders if any((f / m).exists() for m in ROOT_MARKS)), top or here)


def _lines(findings: list[Finding]) -> list[str]:
    lines = [
        f"{path}: {reason}" + (f"\n  instead, {advice}" if advice else "")
        for path, reason, advice in findings[:MOST_SHOWN]
    ]
    more = len(findings) - MOST_SHOWN
    return [*lines, f"... and {more:,} more (--json lists them all)"] if more > 0 else lines
