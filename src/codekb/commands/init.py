import os
import shlex
from pathlib import Path

import click

from codekb.commands._shared import kb_option
from codekb.project import project_dir
from codekb.scaffold import write_host_project


@click.command("init")
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path), default="code_rules")
@click.option("--print-project", is_flag=True, help="Only print where codekb's dbt project is.")
@kb_option
def command(folder: Path, print_project: bool, kb: str | None) -> None:
    """Write a dbt project for your own models and rules into FOLDER, and a CI workflow."""
    if print_project:
        click.echo(project_dir())
        return
    for file in write_host_project(folder):
        click.echo(f"Wrote {os.path.relpath(file)}")
    flag = f" --kb {shlex.quote(kb)}" if kb else ""
    click.echo(f"Next: adapt the rule in {folder / 'tests'}, and run codekb build{flag}")
