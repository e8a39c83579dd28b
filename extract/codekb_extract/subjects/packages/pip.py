"""The files that only list Python's packages: pip's own, Pipfile, and Odoo's manifests."""

import ast
import re
from collections.abc import Iterator

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.packages.formats import Section, parse_toml
from codekb_extract.subjects.packages.pep508 import (
    COMMENT,
    DEVELOPMENT_GROUP,
    LOCATION,
    add_requirement,
    add_requirements,
    complaint,
    located,
    parse_inclusion,
    parse_requirement,
)
from codekb_extract.subjects.packages.tables import Manifest, Requirement

TRAILING_OPTIONS = re.compile(r"\s--?[a-zA-Z].*")
# An option of the whole file, such as the index to use.
FILE_OPTION = re.compile(r"-[ifZ]|--(?!editable|requirement|constraint)[a-z]")
# A list of words has the form of a requirements file too, and may be very long.
LONGEST_UNNAMED_LIST = 2000
PIPFILE_SETTINGS = {"source", "requires", "scripts", "pipenv", "pipfile"}
PIPFILE_LOCATIONS = ("git", "hg", "svn", "bzr", "file", "path")
# Pipenv lists a location under a hash where it knows no name.
PIPFILE_HASH = re.compile(r"[0-9a-f]{7}")

Line = tuple[int, str, Requirement | None]
"""A line's number, its text, and its requirement where it is valid."""


def read_requirements(source: Source, facts: Facts) -> None:
    # requirements/constraints.txt has several readers, which run in the order of their names.
    if facts.rows[Manifest]:
        return
    lines = list(_lines(source.text))
    found = [requirement for _, _, requirement in lines if requirement]
    if len(lines) - len(found) > max(len(found), 1) and not any(each.version for each in found):
        facts.problem("not read as a requirements file, since most of its lines are not packages")
        return
    facts.add(Manifest("pypi", "requirements"))
    _add_lines(facts, lines)


def read_constraints(source: Source, facts: Facts) -> None:
    facts.add(Manifest("pypi", "shared", is_workspace=True))
    _add_lines(facts, list(_lines(source.text)), "default")


def read_unnamed_list(source: Source, facts: Facts) -> None:
    """A file of any name may be included with `-r`. This counts only where one is."""
    if facts.rows[Manifest]:
        return
    lines: list[Line] = []
    for line in _lines(source.text):
        _, text, found = line
        # A link to a page would pass for a package's URL.
        is_link = text.startswith("http") and not re.search(r"\.(whl|zip|tar)\b|#egg=", text)
        if not found or is_link or len(lines) == LONGEST_UNNAMED_LIST:
            return
        lines.append(line)
    facts.add(Manifest("pypi", "included"))
    _add_lines(facts, lines)


def read_pipfile(source: Source, facts: Facts) -> None:
    pipfile = parse_toml(source, facts)
    if pipfile is None:
        return
    facts.add(Manifest("pypi", "requirements"))
    for category in pipfile:
        if category in PIPFILE_SETTINGS:
            continue
        scope = None if category == "packages" else category.removesuffix("-packages")
        is_dev = bool(scope and DEVELOPMENT_GROUP.fullmatch(scope))
        packages = pipfile.section(category)
        for key in packages:
            found = _pipfile_entry(packages, key)._replace(scope=scope, is_dev=is_dev)
            add_requirement(facts, found._replace(is_optional=bool(scope) and not is_dev), "")


def _pipfile_entry(packages: Section, key: str) -> Requirement:
    name = key.partition("[")[0]
    if packages.holds(key, dict):
        detail = packages.section(key)
        version, revision = detail.text("version"), detail.text("ref")
        location = next(filter(None, map(detail.text, PIPFILE_LOCATIONS)), None)
        if location and "git" in detail and not location.startswith("git+"):
            location = f"git+{location}"
    else:
        version, revision = packages.text(key), None
        location = version if version and LOCATION.match(version) else None
    if not location:
        return Requirement(name, None if version == "*" else version)
    found = located(None if PIPFILE_HASH.fullmatch(name) else name, location)
    return found._replace(version=revision or found.version)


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


def _add_lines(facts: Facts, lines: list[Line], role: str = "requires") -> None:
    for number, text, found in lines:
        if not found:
            facts.problem(complaint(text), number)
            continue
        found = found._replace(role=role) if found.role == "requires" else found
        add_requirement(facts, found._replace(catalog="constraints", line=number), text)


def _lines(text: str) -> Iterator[Line]:
    """Without comments and options, and joined where they end in a backslash."""
    pending = ""
    for number, line in enumerate([*text.split("\n"), ""], 1):
        pending += COMMENT.sub("", line).rstrip()
        if pending.endswith("\\"):
            pending = pending[:-1]
        elif pending:
            line, pending = TRAILING_OPTIONS.sub("", pending.strip()), ""
            if not FILE_OPTION.match(line):
                yield number, line, parse_inclusion(line) or parse_requirement(line)
