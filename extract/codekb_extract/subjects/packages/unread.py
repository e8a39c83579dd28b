"""Manifests of kinds that are not read. Each is a problem, so that it is not taken to be empty."""

import re

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source

REASON = "this kind of manifest is not read, so its dependencies are missing"
LISTS_DEPENDENCIES = re.compile(
    r"""^\W*(\w*dependencies|deps|requirements|imports|depends|require)["']?\s*[]:=]"""
    r"|\b(maven_install|http_archive|git_repository)\(",
    re.I | re.M,
)


def read_manifest(source: Source, facts: Facts) -> None:
    facts.problem(REASON)


def read_possible_manifest(source: Source, facts: Facts) -> None:
    """Other files bear these names too."""
    if LISTS_DEPENDENCIES.search(source.text):
        facts.problem(REASON)
