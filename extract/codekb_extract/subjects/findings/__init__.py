"""Findings: what the rules must know beyond the graph to be certain, and what silences them."""

import re
from typing import TYPE_CHECKING

from codekb_extract.api.facts import Facts
from codekb_extract.api.reader import Reader
from codekb_extract.api.source import Source
from codekb_extract.files.settings import pattern_regex
from codekb_extract.subjects.findings.tables import Excuse, IgnoreSetting

if TYPE_CHECKING:
    from codekb_extract.engine.run import Run
    from codekb_extract.subjects.code.language import Language

SCHEMAS = ("*.proto", "*.thrift", "*.fbs", "*.avdl", "*.graphqls", "*.scala", "*.groovy")
READERS = (
    Reader("gitignore", (".gitignore",), f"{__name__}.unseen:read_gitignore"),
    Reader("declared_names", SCHEMAS, f"{__name__}.unseen:read_declared_names"),
)
IGNORE_COMMENT = re.compile(rb"codekb: ?ignore\[([\w, ]+)\]")


def read_code(reader: "Language") -> None:
    from codekb_extract.subjects.findings.checks import checks_of

    if checks := checks_of(type(reader).__module__):
        checks(reader).write()


def finish(source: Source, facts: Facts) -> None:
    """A comment covers its own line, and also the next one if it stands alone."""
    for comment in IGNORE_COMMENT.finditer(source.data):
        line = source.line_of(comment.start())
        follows_code = re.search(
            rb"\w", source.data[source.line_starts[line - 1] : comment.start()]
        )
        rules = comment[1].decode().replace(",", " ").split()
        facts.add(Excuse(line, line + (not follows_code), rules))


def collect(run: "Run") -> None:
    for repository in run.plan.repositories:
        settings = repository.settings
        for rule in settings.ignored_rules:
            run.add(IgnoreSetting(repository.name, rule, ""))
        for rule, patterns in (settings.ignored_paths or {}).items():
            for pattern in patterns:
                run.add(IgnoreSetting(repository.name, rule, pattern_regex(pattern)))
