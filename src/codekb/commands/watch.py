import json
import os
import threading
import time
from typing import Any, BinaryIO

import click

from codekb.build.outcome import Outcome
from codekb.build.watch import watch
from codekb.commands._building import build_options
from codekb.commands._shared import progress_line
from codekb.request import make_request
from codekb_extract.engine.processes import take_standard_input


@click.command("watch")
@build_options
@click.option("--until-eof", is_flag=True, help="End when standard input closes.")
def command(
    paths: tuple[str, ...], kb: str | None, as_json: bool, until_eof: bool, **options: Any
) -> None:
    """Build, and build again whenever a file changes. --json prints one line per build."""
    request = make_request({"repo": paths, "dir": kb, **options})
    request.plan()  # Wrong input ends the command now; later it only fails one build.
    if until_eof:
        threading.Thread(target=_end_at_eof, args=[take_standard_input()], daemon=True).start()
    with progress_line() as on_progress:
        for outcome, seconds in watch(request, on_progress):
            on_progress("")
            status, message = _verdict(outcome, seconds)
            event = {"status": status, "message": message, "seconds": seconds}
            click.echo(json.dumps(event) if as_json else f"{time.strftime('%H:%M:%S')} {message}")


def _verdict(outcome: Outcome | Exception, seconds: float) -> tuple[str, str]:
    if isinstance(outcome, Exception):
        return "failed", f"The build failed, and the graph is as it was: {outcome}"
    if not outcome.extracted:
        return "unchanged", "The graph is up to date"
    done = f"Published in {seconds:.1f} s ({outcome.extracted.parsed:,} parsed)"
    return "published", "\n".join([done, *outcome.warnings])


def _end_at_eof(parent: BinaryIO) -> None:
    """A build may end at any point: the graph is whole, and its children follow."""
    while os.read(parent.fileno(), 4096):
        pass
    os._exit(0)
