import click

from codekb.commands._shared import kb_option, open_graph


@click.command("export")
@click.argument("folder", type=click.Path(file_okay=False))
@click.option("--format", "form", type=click.Choice(["neo4j", "graphml"]), required=True)
@kb_option
def command(folder: str, form: str, kb: str | None) -> None:
    """Write the graph into FOLDER, for Neo4j's importer or as GraphML."""
    for file in open_graph(kb).export(folder, form):
        click.echo(file)
