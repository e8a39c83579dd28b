import threading
import webbrowser

import click

import codekb
from codekb.commands._shared import kb_option


@click.command("explore")
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="By default a free one.")
@click.option("--browser/--no-browser", default=True, help="Open the explorer in a browser.")
@kb_option
def command(port: int, browser: bool, kb: str | None) -> None:
    """Serve pages on the graph, for a browser on this machine."""
    from codekb.explorer.server import make_app
    from codekb.serving import listen, serve, url_of

    graph = codekb.open(kb)
    if not graph.sql("from duckdb_functions() where function_name = 'folder_map'"):
        raise codekb.InputError("this graph is from an earlier release; run codekb build")
    with listen(port) as listener:
        url = url_of(listener)
        click.echo(f"The explorer is at {url} (Ctrl-C stops it)")
        if browser:
            # A browser for the terminal does not return until it ends.
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        serve(make_app(graph), listener)
