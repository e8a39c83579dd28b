from dataclasses import asdict, astuple, fields

import click

import codekb
from codekb.commands._shared import json_option, kb_option, open_graph
from codekb.formats import as_json as json_text
from codekb.formats import text_table


@click.command("publish")
@click.argument("url", metavar="POSTGRES_URL", envvar=["POSTGRES_URL_NON_POOLING", "POSTGRES_URL"])
@click.option(
    "--schema",
    "schemas",
    multiple=True,
    metavar="[REPOSITORY=]NAME",
    help="Where a repository goes. By default public, or with several, each one's own name.",
)
@click.option("--adopt", is_flag=True, help="Take over rows that others wrote under our keys.")
@click.option("--accept-loss", is_flag=True, help="Delete even what an incomplete graph lacks.")
@click.option("--dry-run", is_flag=True, help="Show what would change, and change nothing.")
@click.option(
    "--expose-source",
    is_flag=True,
    help="Write source text even into exposed tables without row-level security.",
)
@kb_option
@json_option
def command(
    url: str, schemas: tuple[str, ...], kb: str | None, as_json: bool, **flags: bool
) -> None:
    """Publish the graph to PostgreSQL or Supabase.

    The URL may also come from POSTGRES_URL_NON_POOLING or POSTGRES_URL.
    """
    try:
        from codekb.postgres.publish import publish
        from codekb.postgres.sync import Changes
    except ImportError as error:
        raise codekb.InputError(f"publish needs codekb's postgres extra ({error})") from None

    result = publish(open_graph(kb), url, schemas, **flags)
    tables = {".".join(name): changes for name, changes in result.changes.items()}
    cascaded = {".".join(name): count for name, count in sorted(result.cascaded.items())}
    if as_json:
        click.echo(
            json_text(
                {
                    "tables": {name: asdict(changes) for name, changes in tables.items()},
                    "cascaded": cascaded,
                    "edges_left_out": result.edges_left_out,
                    "notes": result.notes,
                    "dry_run": flags["dry_run"],
                }
            )
        )
        return
    columns = ["table", *(column.name for column in fields(Changes))]
    click.echo(text_table(columns, [(name, *astuple(changes)) for name, changes in tables.items()]))
    for name, count in cascaded.items():
        click.echo(f"Deleted by cascade from {name}: {count:,} that codekb did not write.")
    if result.edges_left_out:
        click.echo(f"{result.edges_left_out:,} edges between repositories were left out.")
    for note in dict.fromkeys(result.notes):
        click.echo(note)
    if flags["dry_run"]:
        click.echo("This was a dry run: nothing changed.")
