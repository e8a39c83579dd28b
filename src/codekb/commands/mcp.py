import os

import click

from codekb.commands._shared import kb_option
from codekb.errors import InputError
from codekb.serving import LOOPBACK, listen, serve, url_of

PORT = 8765


@click.command("mcp")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@kb_option
@click.option("--refresh/--no-refresh", default=True, help="Build in the background, or only read.")
@click.option("--no-embed", is_flag=True, help="Compute no vectors when building.")
@click.option("--json", "as_json", is_flag=True, help="Answer with structured fields, not text.")
@click.option(
    "--sql-seconds",
    type=click.IntRange(1),
    default=20,
    show_default=True,
    help="The time limit of the sql and cypher tools.",
)
@click.option("--http", is_flag=True, help="Serve streamable HTTP, not standard input and output.")
@click.option("--host", help=f"The address for --http. By default {LOOPBACK}.")
@click.option("--port", type=click.IntRange(0, 65535), help=f"The port for it. By default {PORT}.")
@click.option("--allow-host", multiple=True, metavar="NAME", help="A name that clients use for it.")
def command(
    paths: tuple[str, ...],
    kb: str | None,
    refresh: bool,
    no_embed: bool,
    as_json: bool,
    sql_seconds: int,
    http: bool,
    host: str | None,
    port: int | None,
    allow_host: tuple[str, ...],
) -> None:
    """Serve the graph to a coding agent, over MCP.

    With no PATH, serve the worktree that it is started in, or else the client's roots.
    """
    from codekb.agents.http import TOKEN_VARIABLE, check_token, make_app
    from codekb.agents.server import Server
    from codekb.agents.workspace import Workspace

    if not http and (host or port is not None or allow_host):
        raise InputError("--host, --port and --allow-host need --http")
    host, token = host or LOOPBACK, os.environ.pop(TOKEN_VARIABLE, "")
    if http:
        check_token(host, allow_host, token)
    workspace = Workspace(kb, refreshes=refresh, embeds=not no_embed)
    workspace.open_given(paths)
    server = Server(workspace, sql_seconds, as_json=as_json)
    if not http:
        server.run()
        return
    workspace.require()  # A client from elsewhere must not choose what is indexed.
    with listen(PORT if port is None else port, host) as listener:
        click.echo(f"Serving MCP at {url_of(listener)}mcp (Ctrl-C stops it)")
        serve(make_app(server, host, allow_host, token), listener)
