"""The options that `build` and `watch` share."""

from collections.abc import Callable
from typing import Any

import click

from codekb.commands._shared import json_option, kb_option

OPTIONS = (
    click.argument("paths", nargs=-1, metavar="[PATH]..."),
    kb_option,
    click.option("--history", metavar="tags|RANGE", help="Also index past versions."),
    click.option("--addons-path", metavar="PATH", help="What the manifest's checksums cover."),
    click.option("--manifest-out", metavar="FILE", help="Where the repository's manifest goes."),
    click.option("--embed/--no-embed", default=None, help="Compute vectors for search, or not."),
    click.option("--rules/--no-rules", default=None, help="Run your own dbt project, or not."),
    click.option("--model", metavar="NAME", help="Embed with this model or folder, or `default`."),
    click.option("--sparse-model", metavar="NAME", help="Also store SPLADE vectors, or `none`."),
    click.option("--colbert-model", metavar="NAME", help="Also store ColBERT vectors, or `none`."),
    click.option("--memory-limit", metavar="SIZE", help="Spill to disk above this, as in 2GB."),
    click.option("--scheduler", metavar="ADDRESS", help="Parse and embed on this Dask cluster."),
    json_option,
)


def build_options(command: Callable[..., Any]) -> Callable[..., Any]:
    for option in reversed(OPTIONS):
        command = option(command)
    return command
