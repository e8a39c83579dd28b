"""pom.xml. Values keep their `${property}` references, which may point into a parent."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.packages.formats import add_entry, add_members, parse_xml
from codekb_extract.subjects.packages.tables import Manifest, Property, Requirement
from codekb_extract.subjects.packages.urls import repository_url, without_credentials

SOURCE_FOLDERS = {"sourceDirectory": "src/main/java", "testSourceDirectory": "src/test/java"}


def read_pom(source: Source, facts: Facts) -> None:
    pom = parse_xml(source, facts, "project")
    if pom is None:
        return
    if not _text(pom, "artifactId"):
        facts.problem("has no <artifactId>")
        return
    model = _model(pom)
    parent = pom.find("parent")
    facts.add(
        Manifest(
            "maven",
            "project",
            name=f"{model.get('groupId', '')}:{model['artifactId']}",
            version=model.get("version"),
            url=repository_url(_text(pom, "scm/url") or _text(pom, "scm/connection")),
            parent_name=None if parent is None else _coordinates(parent),
            parent_path=pom.findtext("parent/relativePath", "../pom.xml").strip() or None,
        )
    )
    for position, (name, value) in enumerate(_properties(pom, model).items()):
        facts.add(Property(position, name, without_credentials(value)))
    for tag, default in SOURCE_FOLDERS.items():
        add_entry(facts, "source_root", "", _text(pom, f"build/{tag}") or default)
    add_members(
        facts, [(module.text or "").strip() for module in pom.iterfind(".//modules/module")]
    )

    for requirement in _requirements(pom):
        facts.add(requirement)
    for profile in pom.iterfind("profiles/profile"):
        is_active = _text(profile, "activation/activeByDefault") == "true"
        for requirement in _requirements(profile):
            facts.add(requirement._replace(is_optional=requirement.is_optional or not is_active))


def _model(pom: Element) -> dict[str, str]:
    """The values that `${project.*}` can quote."""
    model = {f"parent.{child.tag}": _text(child, ".") for child in pom.iterfind("parent/*")}
    model |= {tag: _text(pom, tag) or model.get(f"parent.{tag}") for tag in ("groupId", "version")}
    model |= {tag: _text(pom, tag) for tag in ("artifactId", "name", "packaging")}
    return {key: value for key, value in model.items() if value}


def _properties(pom: Element, model: dict[str, str]) -> dict[str, str]:
    properties = {"basedir": ".", "project.basedir": "."}
    active = pom.findall("profiles/profile/activation[activeByDefault='true']/..")
    for owner in (pom, *active):
        properties |= {e.tag: _text(e, ".") or "" for e in owner.iterfind("properties/*")}
    for prefix in ("project.", "pom."):
        properties |= {prefix + key: value for key, value in model.items()}
    return properties


def _requirements(owner: Element) -> Iterator[Requirement]:
    for role, path in (("requires", "."), ("default", "dependencyManagement")):
        for dependency in owner.iterfind(f"{path}/dependencies/dependency"):
            scope = _text(dependency, "scope")
            yield Requirement(
                _coordinates(dependency),
                _text(dependency, "version"),
                role,
                scope=scope,
                is_dev=scope == "test",
                is_optional=(_text(dependency, "optional") or "").lower() == "true",
                catalog="managed",
            )


def _coordinates(element: Element) -> str:
    return f"{_text(element, 'groupId') or ''}:{_text(element, 'artifactId') or ''}"


def _text(element: Element, path: str) -> str | None:
    return element.findtext(path, "").strip() or None
