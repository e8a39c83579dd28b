import click

from codekb.commands._queries import query_options, read_query, show_rows
from codekb.commands._shared import open_graph


@click.command("cypher")
@query_options
def command(query: str, kb: str | None, as_json: bool, as_csv: bool) -> None:
    """Run the read-only Cypher QUERY on the graph. A QUERY of - is read from standard input."""
    query = read_query(query, as_json, as_csv)
    show_rows(open_graph(kb).cypher(query), as_json, as_csv)
