"""Python's requirement lines, and the files that are only lists of them."""

import ast
import re
from collections.abc import Iterable, Iterator

from packaging.requirements import InvalidRequirement
from packaging.requirements import Requirement as Pep508

from codekb_extract.facts import Facts
from codekb_extract.packages.formats import Section
from codekb_extract.packages.tables import Manifest, Requirement
from codekb_extract.packages.urls import repository_url, without_credentials
from codekb_extract.source import Source

DEVELOPMENT_GROUP = re.compile(r"(dev(el(op(ment)?)?)?|test(s|ing)?|docs?|lint(ing)?|typing)", re.I)
COMMENT = re.compile(r"(^|\s)#.*")
OPTIONS = re.compile(r"\s--?[a-zA-Z].*")
EDITABLE = re.compile(r"(-e|--editable)[\s=]*")
LOCATION = re.compile(r"[./\\]|[\w+]+://|file:|git\+|[\w.-]+[/\\]|\S+\.(whl|zip|tar\.gz)$")
EGG = re.compile(r"[#&]egg=([\w.-]+)")


def parse_requirement(line: str) -> Requirement | None:
    """A PEP 508 line, with its version as written. None where it is not one."""
    try:
        parsed = Pep508(line)
    except InvalidRequirement:
        return None
    if parsed.url:
        return _located(parsed.name, parsed.url)
    written = re.sub(r"\[.*?\]|[\s()]", "", line.partition(";")[0])
    return Requirement(parsed.name, written.removeprefix(parsed.name) or None)


def add_requirements(
    facts: Facts,
    lines: Iterable[str],
    scope: str | None = None,
    *,
    is_dev: bool = False,
    is_optional: bool = False,
) -> None:
    """Record a manifest's list. An extra named for development work is a dev dependency too."""
    is_dev = is_dev or bool(scope and DEVELOPMENT_GROUP.fullmatch(scope))
    for line in filter(None, (COMMENT.sub("", line).strip() for line in lines)):
        if found := parse_requirement(line):
            facts.add(found._replace(scope=scope, is_dev=is_dev, is_optional=is_optional))
        else:
            facts.problem(_complaint(line))


def read_requirements(source: Source, facts: Facts) -> None:
    # requirements/constraints.txt has both readers, which run in the order of their names.
    if facts.rows[Manifest]:
        return
    found, broken = _read_lines(source)
    if len(broken) > max(len(found), 1) and not any(each.version for each in found):
        facts.problem("not read as a requirements file, since most of its lines are not packages")
        return
    facts.add(Manifest("pypi", "requirements"))
    for requirement in found:
        facts.add(requirement._replace(catalog="constraints"))
    for number, line in broken:
        facts.problem(_complaint(line), number)


def read_constraints(source: Source, facts: Facts) -> None:
    facts.add(Manifest("pypi", "shared", is_workspace=True))
    for found in _read_lines(source)[0]:
        facts.add(found._replace(role="default", catalog="constraints"))


def read_odoo_manifest(source: Source, facts: Facts) -> None:
    """Only `external_dependencies`. The Odoo reader has the rest, and reports a broken file."""
    if "external_dependencies" not in source.text:
        return
    try:
        manifest = dict(ast.literal_eval(source.text.strip()))
    except (SyntaxError, ValueError, TypeError):
        return
    external = Section(manifest, facts).section("external_dependencies")
    facts.add(Manifest("pypi", "requirements"))
    add_requirements(facts, external.texts("python"))
    for program in external.texts("bin"):
        facts.add(Requirement(program, registry="system"))


def _read_lines(source: Source) -> tuple[list[Requirement], list[tuple[int, str]]]:
    """The requirements of a file in pip's format, and the lines that are not valid."""
    found, broken = [], []
    for number, line in _logical_lines(source.text):
        if editable := EDITABLE.match(line):
            line = line[editable.end() :]
        line = OPTIONS.sub("", line)
        if LOCATION.match(line):
            if egg := EGG.search(line):
                found.append(_located(egg[1], line))
        elif requirement := parse_requirement(line):
            found.append(requirement)
        elif not line.startswith("-"):
            broken.append((number, line))
    return found, broken


def _logical_lines(text: str) -> Iterator[tuple[int, str]]:
    pending = ""
    for number, line in enumerate([*text.split("\n"), ""], 1):
        pending += COMMENT.sub("", line).rstrip()
        if pending.endswith("\\"):
            pending = pending[:-1]
        elif pending:
            yield number, pending.strip()
            pending = ""


def _located(name: str, location: str) -> Requirement:
    location = location.partition("#")[0]
    if location.startswith((".", "file:")):
        path = re.sub(r"^file:(//)?(/?\$?\{(root:uri|PROJECT_ROOT)\}/)?", "", location)
        return Requirement(name, path=path)
    url = repository_url(location) or ""
    address, at, revision = url.partition("@")
    return Requirement(name, revision if at else None, url=repository_url(address))


def _complaint(line: str) -> str:
    return f"not a valid requirement: {without_credentials(line):.80}"
