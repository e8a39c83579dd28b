"""MSBuild files, as ordered properties, imports and items. SQL evaluates them across files."""

import re
from collections.abc import Iterator
from itertools import count
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.packages.conditions import parse_condition
from codekb_extract.subjects.packages.formats import parse_xml
from codekb_extract.subjects.packages.tables import (
    ALWAYS,
    Condition,
    Import,
    Item,
    Manifest,
    Property,
    Requirement,
)
from codekb_extract.subjects.packages.urls import repository_url, without_credentials

ITEM_TYPES = {
    "compile",
    "globalpackagereference",
    "packagereference",
    "packageversion",
    "projectreference",
    "reference",
    "using",
}
FILE_ABOVE = re.compile(
    r"GetPathOfFileAbove\(\s*['`]?([^'`,)]+)|GetDirectoryNameOfFileAbove\(.*\)\)[/\\]?(.+)", re.I
)
Conditions = tuple[str, ...]


def read_project(source: Source, facts: Facts) -> None:
    _read(source, facts, "project")


def read_fragment(source: Source, facts: Facts) -> None:
    # Other tools name files `.props` too.
    if "<project" in source.text.lower():
        _read(source, facts, "shared")


def read_packages_config(source: Source, facts: Facts) -> None:
    packages = parse_xml(source, facts, "packages")
    if packages is None:
        return
    facts.add(Manifest("nuget", "requirements"))
    for package in map(_metadata, packages.iter("package")):
        if "id" in package:
            is_dev = _is(package.get("developmentdependency"), "true")
            facts.add(Requirement(package["id"], package.get("version"), is_dev=is_dev))


def _read(source: Source, facts: Facts, role: str) -> None:
    project = parse_xml(source, facts, "Project")
    if project is None:
        return
    facts.add(Manifest("nuget", role))
    positions = count()
    sdks = [project.get("Sdk"), *(e.get("Name") for e in project.iterfind("Sdk"))]
    sdks += [e.get("Sdk") for e in project.iterfind("Import")]
    if sdk := next(filter(None, sdks), None):
        facts.add(Property(next(positions), "sdk", sdk.partition("/")[0]))
    for group, element, conditions in _statements(project, ()):
        condition, tag = parse_condition(conditions), element.tag.lower()
        if group == "propertygroup":
            value = without_credentials((element.text or "").strip())
            value = (repository_url(value) or "") if tag == "repositoryurl" else value
            facts.add(Property(next(positions), tag, value, condition))
        elif group == "itemgroup" and tag in ITEM_TYPES:
            for item in _items(element, positions, condition):
                facts.add(item)
        elif tag == "import":
            path = _metadata(element).get("project", "")
            above = FILE_ABOVE.search(path)
            path = (above[1] or above[2]).strip() if above else unquote(path)
            facts.add(
                Import(next(positions), path, bool(above), parse_condition(conditions, ALWAYS))
            )


def _statements(parent: Element, outer: Conditions) -> Iterator[tuple[str, Element, Conditions]]:
    """What evaluation visits, in order, with the conditions around it. Targets only run later."""
    branches_passed: Conditions = ()
    for element in parent:
        own = _metadata(element).get("condition", "")
        conditions, tag = (*outer, *branches_passed, own), element.tag.lower()
        if parent.tag.lower() in ("propertygroup", "itemgroup") or tag == "import":
            yield parent.tag.lower(), element, conditions
        elif tag in ("propertygroup", "itemgroup", "importgroup", "choose", "when", "otherwise"):
            yield from _statements(element, conditions)
        if tag == "when":
            branches_passed += (f"!({own})",)


def _items(element: Element, positions: Iterator[int], condition: Condition) -> Iterator[Item]:
    metadata = _metadata(element)
    for operation in ("include", "update", "remove"):
        for value in _split(metadata.get(operation, "")):
            yield Item(
                position=next(positions),
                item_type=element.tag.lower(),
                operation=operation,
                value=value,
                excludes=_split(metadata.get("exclude", "")),
                version=metadata.get("versionoverride") or metadata.get("version"),
                alias=metadata.get("alias"),
                is_static=_is(metadata.get("static"), "true"),
                is_private=_is(metadata.get("privateassets"), "all"),
                condition=condition,
            )


def _metadata(element: Element) -> dict[str, str]:
    """An item's metadata may be attributes or child elements, in any letter case."""
    pairs = [(child.tag, child.text or "") for child in element] + list(element.attrib.items())
    return {name.lower(): value.strip() for name, value in pairs}


def _split(values: str) -> list[str]:
    return [unquote(value.strip()) for value in values.split(";") if value.strip()]


def _is(value: str | None, word: str) -> bool:
    return (value or "").lower() == word
