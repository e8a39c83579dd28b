import click

from codekb.build.request import SOURCES, make_request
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
    """Serve the graph to a coding agent, over MCP on standard input and output."""
    from codekb.agents.refresher import Refresher
    from codekb.agents.server import make_server

    request = make_request({"repo": paths, "dir": kb})
    # Naming a repository that the graph has only says which graph, and drops no other source.
    if (request.folder.path / SOURCES).exists() and set(request.paths) <= set(
        request.as_remembered().paths
    ):
        paths = ()
    refresher = Refresher(request)
    if refresh:
        refresher.start(
            ["--kb", str(refresher.request.folder.path), *["--no-embed"] * no_embed, "--", *paths]
        )
    make_server(refresher, sql_seconds).run()
