import click

from codekb.commands._shared import kb_option
from codekb.folder import GraphFolder


@click.command("remove")
@click.argument("source", metavar="URL|FILE.pdf")
@kb_option
def command(source: str, kb: str | None) -> None:
    """Delete what was stored for an added URL or paper."""
    from codekb.web import sources

    location = sources.remove(GraphFolder.find(kb), source)
    click.echo(f"Removed {location}. It leaves the graph at the next build.")
