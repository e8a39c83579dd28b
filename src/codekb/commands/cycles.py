import click

from codekb.commands._shared import json_option, kb_option, open_graph, path_option, show


@click.command("cycles")
@path_option
@kb_option
@json_option
def command(path: tuple[str, ...], kb: str | None, as_json: bool) -> None:
    """List the cycles of files that import each other, each with the imports that close it."""
    from codekb.formats import printable

    result = open_graph(kb).cycles(path=path)
    if as_json or not result:
        show(result, as_json, empty="No import cycle was found.")
        return
    imports = result.dicts()
    several = len({row["repo"] for row in imports}) > 1
    for row in imports:
        if row["step"] == 1:
            click.echo(f"A cycle of {row['size']} files:")
        place = f"{row['repo']}/" * several + f"{row['path']}:{row['line']}"
        when = ", in a function" * row["is_in_function"]
        click.echo(printable(f"  {place} imports {row['imported']}{when}"))
