import json
import shlex
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import click

from codekb.commands._shared import json_option, kb_option, progress_line
from codekb.errors import InputError
from codekb.folder import GraphFolder
from codekb.web.limits import Limits

if TYPE_CHECKING:
    from codekb.web.sources import Added

LOG_SECONDS = 5
MOST_LISTED = 20


def limit_option(name: str, metavar: str, text: str) -> Callable[[Any], Any]:
    default = getattr(Limits, name.replace("-", "_"))
    value_type = int if metavar == "N" else float
    return click.option(f"--{name}", type=value_type, metavar=metavar, help=f"{text} [{default}]")


@click.command("add")
@click.argument("source", metavar="URL|FILE.pdf")
@kb_option
@limit_option("max-pages", "N", "The most pages to store.")
@limit_option("max-depth", "N", "The most links to follow from URL.")
@limit_option("max-size", "MB", "The largest response, after decompression.")
@limit_option("timeout", "SECONDS", "The longest wait for one response.")
@limit_option("max-time", "SECONDS", "The longest time for the whole crawl.")
@limit_option("delay", "SECONDS", "The pause between requests.")
@click.option("--accept-loss", is_flag=True, help="Refresh even if most stored pages are lost.")
@json_option
def command(
    source: str, kb: str | None, accept_loss: bool, as_json: bool, **limits: float | None
) -> None:
    """Store the pages under URL, or a paper, for every later build.

    Adding it again refreshes it, or resumes a crawl that was interrupted. Limits are remembered.
    """
    from codekb.formats import printable
    from codekb.web import sources

    given = {name: value for name, value in limits.items() if value is not None}
    with progress_line() as update:
        on_progress = update if sys.stderr.isatty() else occasional_log()
        folder = GraphFolder.find(kb)
        added = sources.add(folder, source, given, on_progress, accept_loss=accept_loss)
    if as_json:
        click.echo(json.dumps(asdict(added), indent=2))
    else:
        click.echo(printable("\n".join(report(added))))
    if added.unfinished:
        raise InputError(f"{added.unfinished}; nothing was lost, and adding it again resumes")
    build = "codekb build" + (f" --kb {shlex.quote(kb)}" if kb else "")
    click.echo(f"Run {build} to bring it into the graph.", err=as_json)


def occasional_log() -> Callable[[str], None]:
    """Progress for a log file, where a line cannot be rewritten."""
    last = time.monotonic()

    def log(text: str) -> None:
        nonlocal last
        if time.monotonic() - last >= LOG_SECONDS:
            last = time.monotonic()
            click.echo(text, err=True)

    return log


def report(added: "Added") -> Iterator[str]:
    yield (
        f"{added.source}{' (resumed)' if added.resumed else ''}: {added.stored:,} stored "
        f"({added.new:,} new, {added.changed:,} changed, {added.unchanged:,} unchanged), "
        f"{len(added.removed):,} removed, {len(added.failed):,} failed"
    )
    for verb, causes in (("removed", added.removed), ("failed", added.failed)):
        yield from (f"  {verb} {url}: {why}" for url, why in list(causes.items())[:MOST_LISTED])
        if len(causes) > MOST_LISTED:
            yield f"  and {len(causes) - MOST_LISTED:,} more {verb}; --json lists them all"
    left_out = Counter([*added.over_limit.values(), *added.skipped.values()])
    yield from (f"  left out {n:,}: {why}" for why, n in left_out.most_common(MOST_LISTED))
    if added.stored == 1 and added.source.endswith((".html", ".htm")):
        yield f"For the pages beside this one, add {added.source.rpartition('/')[0]}/"
