"""Python's requirement lines, and the paths and URLs that pip takes in their place."""

import re
from collections.abc import Iterable
from urllib.parse import unquote

from packaging.requirements import InvalidRequirement
from packaging.requirements import Requirement as Pep508
from packaging.utils import parse_sdist_filename, parse_wheel_filename

from codekb_extract.api.facts import Facts
from codekb_extract.subjects.packages.tables import UNNAMED, Requirement
from codekb_extract.subjects.packages.urls import repository_url, without_credentials

DEVELOPMENT_GROUP = re.compile(r"(dev(el(op(ment)?)?)?|test(s|ing)?|docs?|lint(ing)?|typing)", re.I)
COMMENT = re.compile(r"(^|\s)#.*")
EDITABLE = re.compile(r"(-e|--editable)[\s=]*")
ARCHIVE = re.compile(r"\.(whl|zip|tar\.(gz|bz2|xz)|tgz)$")
LOCATION = re.compile(rf"[./\\]|[\w+]+://|file:|git\+|[\w.-]+[/\\]|[^\s@]+{ARCHIVE.pattern}")
REMOTE = re.compile(r"(?!file:)[\w+]+://|git\+")
EGG = re.compile(r"[#&]egg=([\w.]+(?:-[A-Za-z_][\w.]*)*)")
SUBDIRECTORY = re.compile(r"[#&]subdirectory=([\w./-]+)")
EXTRAS_AND_MARKER = re.compile(r"(\[[\w\s,.-]*\])?(\s*;\s.*|\s+;.*)?$")


def parse_requirement(line: str) -> Requirement | None:
    """A requirement with its version as written. None where the line is not one."""
    editable = EDITABLE.match(line)
    line = line[editable.end() :] if editable else line
    if LOCATION.match(line) or (editable and "@" not in line):
        return located(None, EXTRAS_AND_MARKER.sub("", line, count=1))
    try:
        parsed = Pep508(line)
    except InvalidRequirement:
        return None
    if parsed.url:
        return located(parsed.name, parsed.url)
    written = re.sub(r"\[.*?\]|[\s()]", "", line.partition(";")[0])
    return Requirement(parsed.name, written.removeprefix(parsed.name) or None)


def located(name: str | None, location: str) -> Requirement:
    """The package at a path or a URL. It is UNNAMED where neither that nor `name` says which."""
    egg, address = EGG.search(location), without_credentials(location).partition("#")[0]
    built, version = _distribution(unquote(re.split(r"[/\\]", address)[-1]))
    name = name or (egg[1] if egg else built)
    if not REMOTE.match(address):
        path = re.sub(r"^file:(//)?(/?\$?\{(root:uri|PROJECT_ROOT)\}/)?", "", address)
        return Requirement(name, version, path=path or ".")
    url, _, revision = (repository_url(address) or "").partition("@")
    if not built:
        # A host's archive of a branch or a tag stands for the repository.
        url = re.sub(r"(/-)?/(archive|tarball|zipball)/.*", "", url)
    return Requirement(name, revision or version, url=repository_url(url))


def _distribution(file_name: str) -> tuple[str, str | None]:
    """The package and the version that a wheel's or a source archive's name gives."""
    try:
        parse = parse_wheel_filename if file_name.endswith(".whl") else parse_sdist_filename
        name, version, *_ = parse(file_name)
    except ValueError:
        return UNNAMED, None
    return name, f"=={version}"


def add_requirement(facts: Facts, found: Requirement, written: str) -> None:
    """Record a requirement. SQL names one that is a folder after the project there."""
    if found.name == UNNAMED and found.url:
        folder = SUBDIRECTORY.search(written)
        name = ARCHIVE.sub("", (folder[1] if folder else found.url).rstrip("/").rpartition("/")[2])
        reason = f"{found.url:.100} names no package, so it is taken to be {name:.60}"
        facts.problem(reason, found.line)
        found = found._replace(name=name)
    facts.add(found)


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
        if found := parse_inclusion(line) or parse_requirement(line):
            found = found._replace(scope=scope, is_dev=is_dev, is_optional=is_optional)
            add_requirement(facts, found, line)
        else:
            facts.problem(complaint(line))


def parse_inclusion(line: str) -> Requirement | None:
    """pip's `-r FILE` or `-c FILE`."""
    found = re.fullmatch(r"(?:-([rc])|--(r)equirement|--(c)onstraint)[\s=]*(\S.*)", line)
    if not found:
        return None
    role = "includes" if "r" in found.groups()[:3] else "constrains"
    return Requirement(UNNAMED, role=role, path=without_credentials(found[4].strip("'\"")))


def complaint(line: str) -> str:
    return f"not a valid requirement: {without_credentials(line):.80}"
