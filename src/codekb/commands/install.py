import textwrap

import click

from codekb.errors import InputError


@click.command("install")
@click.argument("agents", nargs=-1, metavar="[AGENT]...")
@click.option("--undo", "undoes", is_flag=True, help="Remove what it added.")
@click.option("--dry-run", is_flag=True, help="Only show what it would write.")
@click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
def command(agents: tuple[str, ...], undoes: bool, dry_run: bool, yes: bool) -> None:
    """Add the MCP server, and a few lines of guidance, to each coding agent on this machine.

    An AGENT is claude, codex, cursor, gemini, vscode, windsurf, zed or opencode.
    """
    from codekb.installing.clients import known_clients
    from codekb.installing.edits import Edit, apply, edits_for

    known = known_clients()
    if unknown := set(agents) - set(known):
        raise InputError(f"there is no agent {min(unknown)!r}; there are {', '.join(known)}")
    chosen = dict.fromkeys(agents or [name for name, client in known.items() if client.is_here])
    if not chosen:
        raise InputError(f"no coding agent was found; name one of {', '.join(known)}")

    def planned() -> list[Edit]:
        return [edit for name in chosen for edit in edits_for(known[name], undoes=undoes)]

    edits = planned()
    for edit in edits:
        verb = "Leave" if edit.text is None else "Remove from" if undoes else "Add to"
        click.echo(f"{verb} {edit.file}:\n{textwrap.indent(edit.shown.strip(), '  ')}")
    if all(edit.text is None for edit in edits):
        click.echo(f"Nothing to change for {', '.join(chosen)}.")
    elif not dry_run and (yes or click.confirm("Write these changes?", abort=True)):
        for edit in planned():  # An agent may have written its settings since.
            apply(edit)
        click.echo(f"Done. Restart {', '.join(chosen)} for it to take effect.")
