import click

from codekb.commands._shared import kb_option


@click.command("mcp")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@kb_option
@click.option("--refresh/--no-refresh", default=True, help="Build in the background, or only read.")
@click.option("--no-embed", is_flag=True, help="Compute no vectors when building.")
@click.option(
    "--sql-seconds",
    type=click.IntRange(1),
    default=20,
    show_default=True,
    help="The time limit of the sql tool.",
)
def command(
    paths: tuple[str, ...], kb: str | None, refresh: bool, no_embed: bool, sql_seconds: int
) -> None:
    """Serve the graph to a coding agent, over MCP on standard input and output.

    With no PATH, serve the worktree that it is started in, or else the client's roots.
    """
    from codekb.agents.server import make_server
    from codekb.agents.workspace import Workspace

    workspace = Workspace(kb, refreshes=refresh, embeds=not no_embed)
    workspace.open_given(paths)
    make_server(workspace, sql_seconds).run()
