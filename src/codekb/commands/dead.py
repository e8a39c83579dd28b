import click

from codekb.commands._shared import json_option, kb_option, open_graph, path_option, show

COLUMNS = ("name", "kind", "declared at", "lines", "used by")
CAUTION = "Code outside the graph, or a name that is put together at run time, may still use these."


@click.command("dead")
@click.option(
    "--library/--application",
    default=None,
    help="Whether public names count as used. By default they do in a project that has no route "
    "and no main file.",
)
@path_option
@kb_option
@json_option
def command(library: bool | None, path: tuple[str, ...], kb: str | None, as_json: bool) -> None:
    """List the code that no entry point, test or public name of a library reaches."""
    from codekb import formats

    result = open_graph(kb).dead(path=path, library=library)
    if as_json or not result:
        show(result, as_json, empty="No dead code was found.")
        return
    symbols = result.dicts()
    several = len({symbol["repo"] for symbol in symbols}) > 1
    rows = [
        (
            symbol["name"],
            symbol["kind"],
            f"{symbol['repo']}/" * several + f"{symbol['path']}:{symbol['line']}",
            symbol["lines"],
            "dead code" if symbol["dead_users"] else "nothing",
        )
        for symbol in symbols
    ]
    click.echo(formats.text_table(COLUMNS, rows))
    click.echo(CAUTION)
