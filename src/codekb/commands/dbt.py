import sys

import click

from codekb.build.invoke import invoke_dbt
from codekb.build.session import Session
from codekb.commands._shared import kb_option
from codekb.request import make_request


@click.command("dbt", context_settings={"ignore_unknown_options": True})
@click.argument("args", nargs=-1, type=click.UNPROCESSED)
@kb_option
def command(args: tuple[str, ...], kb: str | None) -> None:
    """Run any dbt command on codekb's project, for one graph."""
    from codekb.build.variables import variables_in

    if not args or {"--version", "--help", "-h"} & set(args):
        from dbt.cli.main import cli

        cli.main(list(args) or ["--help"], prog_name="codekb dbt")
    with Session(make_request({**variables_in(args), **({"dir": kb} if kb else {})})) as session:
        result = invoke_dbt(session, args)
    if result.exception:
        raise click.UsageError(str(result.exception))
    sys.exit(0 if result.success else 1)
