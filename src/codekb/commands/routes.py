import click

from codekb.commands._shared import json_option, kb_option, open_graph, show

COLUMNS = ("method", "url", "handler", "declared at")


@click.command("routes")
@click.argument("text", default="")
@kb_option
@json_option
def command(text: str, kb: str | None, as_json: bool) -> None:
    """List the HTTP routes, or those whose URL contains TEXT."""
    from codekb import formats

    result = open_graph(kb).routes(text)
    if as_json or not result:
        show(result, as_json, empty=f"No route was found{f' with {text} in its URL' * bool(text)}.")
        return
    routes = result.dicts()
    several = len({route["repo"] for route in routes}) > 1
    rows = [
        (
            route["method"],
            route["url"],
            route["handler"] or "",
            f"{route['repo']}/" * several + f"{route['path']}:{route['line']}",
        )
        for route in routes
    ]
    click.echo(formats.text_table(COLUMNS, rows))
    for note in result.notes:
        click.echo(formats.printable(note))
