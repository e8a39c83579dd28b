"""go.mod and go.work."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.packages.formats import add_entry, add_members
from codekb_extract.subjects.packages.tables import Manifest, Requirement

TOKEN = re.compile(r'//.*|"[^"]*"|`[^`]*`|=>|[()]|(?:(?!//|=>)[^\s()])+')
LOCAL_PATH = re.compile(r"\.\.?($|[/\\])|/|[A-Za-z]:[/\\]")
# On these hosts a module's path starts with its repository's address.
HOSTED = re.compile(r"(github\.com|gitlab\.com|bitbucket\.org|codeberg\.org)/[^/]+/[^/]+")
OTHER_VERBS = {"go", "toolchain", "godebug", "exclude", "retract", "tool", "ignore"}


class Directive(NamedTuple):
    line: int
    words: list[str]
    comment: str


def read_module(source: Source, facts: Facts) -> None:
    directives = list(_directives(source, facts))
    settings = {d.words[0]: d.words[1] for d in directives if len(d.words) == 2}
    module = settings.get("module")
    if not module:
        facts.problem("has no module line")
        return
    hosted = HOSTED.match(module)
    url = f"https://{hosted[0]}" if hosted else None
    facts.add(Manifest("go", "project", module, None, module, settings.get("go"), url))
    add_entry(facts, "source_root", module, ".")
    _add_directives(facts, directives)


def read_workspace(source: Source, facts: Facts) -> None:
    facts.add(Manifest("go", "shared", is_workspace=True))
    _add_directives(facts, list(_directives(source, facts)))


def _add_directives(facts: Facts, directives: list[Directive]) -> None:
    for line, words, comment in directives:
        match words:
            case ["require", module, version]:
                scope = "indirect" if re.match(r"//\s*indirect\b", comment) else None
                facts.add(Requirement(module, version, scope=scope))
            case ["replace", module, *_, "=>", path] if LOCAL_PATH.match(path):
                facts.add(Requirement(module, role="override", path=path))
            case ["replace", module, *_, "=>", other, version]:
                facts.add(Requirement(other, version, role="override", alias=module))
            case ["use", path]:
                add_members(facts, [path])
            case ["module", _]:
                pass
            case [verb, *_] if verb not in OTHER_VERBS:
                facts.problem(f"not a valid directive: {' '.join(words):.80}", line)


def _directives(source: Source, facts: Facts) -> Iterator[Directive]:
    """Each line, with the verb of the block around it put in front."""
    block: list[str] = []
    for number, line in enumerate(source.text.split("\n"), 1):
        tokens = TOKEN.findall(line)
        comment = tokens.pop() if tokens and tokens[-1].startswith("//") else ""
        if tokens[1:] == ["("]:
            block = tokens[:1]
        elif tokens == [")"]:
            block = []
        elif tokens and tokens[1:] != ["(", ")"]:
            yield Directive(number, block + [token.strip('"`') for token in tokens], comment)
    if block:
        facts.problem(f"the {block[0]} block is never closed")
