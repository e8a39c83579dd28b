"""composer.json and composer.lock."""

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.packages.formats import add_entry, parse_json
from codekb_extract.subjects.packages.tables import LOCKED, Manifest, Requirement
from codekb_extract.subjects.packages.urls import repository_url

REGISTRY = "packagist"


def read_manifest(source: Source, facts: Facts) -> None:
    package = parse_json(source, facts)
    if package is None:
        return
    url = repository_url(package.section("support").text("source"))
    name, version, topics = package.text("name"), package.text("version"), package.texts("keywords")
    facts.add(Manifest(REGISTRY, "project", name, version, url=url, topics=topics))
    for key, scope in (("require", None), ("require-dev", "dev")):
        required = package.section(key)
        # A name with no vendor is PHP itself, or one of its extensions.
        for other in (other for other in required if "/" in other):
            facts.add(Requirement(other, required.text(other), scope=scope, is_dev=bool(scope)))
    namespaces = package.section("autoload", "psr-4")
    for namespace in namespaces:
        for folder in namespaces.texts(namespace):
            add_entry(facts, "source_root", namespace.strip("\\"), folder)
    for program in package.texts("bin"):
        add_entry(facts, "bin", program.rpartition("/")[2], program)


def read_lock(source: Source, facts: Facts) -> None:
    lock = parse_json(source, facts)
    if lock is None:
        return
    facts.add(Manifest(REGISTRY, "requirements"))
    for key in ("packages", "packages-dev"):
        for package in lock.sections(key):
            if name := package.text("name"):
                version = package.text("version")
                facts.add(Requirement(name, version, scope=LOCKED, is_dev=key != "packages"))
