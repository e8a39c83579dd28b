import click

from codekb.commands._shared import json_option, kb_option, open_graph, path_option, show


@click.command("findings")
@click.option("--severity", type=click.Choice(["error", "warning"]), help="List only these.")
@click.option("--rule", multiple=True, metavar="RULE", help="List only those of this rule.")
@path_option
@kb_option
@json_option
def command(
    severity: str | None,
    rule: tuple[str, ...],
    path: tuple[str, ...],
    kb: str | None,
    as_json: bool,
) -> None:
    """List the faults in the indexed code, such as an import of a file that is gone."""
    from codekb.formats import printable

    result = open_graph(kb).findings(severity=severity, rule=rule, path=path)
    if as_json or not result:
        show(result, as_json, empty="No fault was found.")
        return
    findings = result.dicts()
    several = len({finding["repo"] for finding in findings}) > 1
    for finding in findings:
        place = f"{finding['repo']}/" * several + finding["path"]
        place += f":{finding['line']}" if finding["line"] else ""
        click.echo(
            printable(f"{place}: {finding['severity']}: {finding['message']} [{finding['rule']}]")
        )
    errors = sum(finding["severity"] == "error" for finding in findings)
    click.echo(f"Errors: {errors:,}. Warnings: {len(findings) - errors:,}.")
