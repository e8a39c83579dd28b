"""pubspec.yaml, the manifest of Dart and Flutter."""

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.packages.formats import parse_yaml
from codekb_extract.subjects.packages.tables import Manifest, Requirement
from codekb_extract.subjects.packages.urls import repository_url


def read_manifest(source: Source, facts: Facts) -> None:
    package = parse_yaml(source, facts)
    if package is None:
        return
    name, version, topics = package.text("name"), package.text("version"), package.texts("topics")
    url, is_private = (
        repository_url(package.text("repository")),
        package.text("publish_to") == "none",
    )
    facts.add(
        Manifest("pub", "project", name, version, url=url, topics=topics, is_private=is_private)
    )
    for key, scope in (("dependencies", None), ("dev_dependencies", "dev")):
        listed = package.section(key)
        for other in listed:
            if listed.holds(other, dict):
                wanted, path = map(listed.section(other).text, ("version", "path"))
            else:
                wanted, path = listed.text(other), None
            facts.add(Requirement(other, wanted, path=path, scope=scope, is_dev=bool(scope)))
