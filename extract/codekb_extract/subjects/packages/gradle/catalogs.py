"""Version catalogs and gradle.properties, as the properties that scripts quote."""

import re

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.packages.formats import Section, parse_toml
from codekb_extract.subjects.packages.gradle.context import Context
from codekb_extract.subjects.packages.gradle.syntax import Call
from codekb_extract.subjects.packages.gradle.values import accessor, arguments_of, as_text, items
from codekb_extract.subjects.packages.tables import Manifest

# A value with a space or an escape in it is no version, package or folder.
PROPERTY = re.compile(r"^[ \t]*([\w.-]+)[ \t]*[=: \t][ \t]*((?>(?:\\:|[^\s\\])+))[ \t]*$", re.M)
# The names that the usual publishing plugin reads.
PUBLISHED_AS = {"GROUP": "group", "POM_ARTIFACT_ID": "artifactId", "VERSION_NAME": "version"}
CATALOG_FILE = re.compile(r"([\w-]+)\.versions\.toml")


def read_properties(source: Source, facts: Facts) -> None:
    facts.add(Manifest("maven", "gradle"))
    for name, value in PROPERTY.findall(source.text):
        Context(facts).set_property(name, None, value.replace("\\:", ":"))
        if name in PUBLISHED_AS:
            Context(facts).set_property(PUBLISHED_AS[name], None, value)


def read_catalog(source: Source, facts: Facts) -> None:
    """Its properties lack the catalog's own name, such as `libs`, which is that of the file."""
    catalog = parse_toml(source, facts)
    if catalog is None:
        return
    facts.add(Manifest("maven", "gradle"))
    context = Context(facts)
    listed = catalog.section("versions")
    versions = {accessor(alias): _version(listed, alias, {}) for alias in listed}
    for alias, version in versions.items():
        context.set_property(f"versions.{alias}", None, version or "")
    libraries = {}
    for alias, coordinates in _libraries(catalog.section("libraries"), versions).items():
        libraries[accessor(alias)] = coordinates
        context.set_property(accessor(alias), None, coordinates)
    bundles = catalog.section("bundles")
    for alias in bundles:
        members = [libraries.get(accessor(name), f"${{{name}}}") for name in bundles.texts(alias)]
        context.set_property(f"bundles.{accessor(alias)}", None, members)


def _libraries(libraries: Section, versions: dict[str, str | None]) -> dict[str, str]:
    found = {}
    for alias in libraries:
        if libraries.holds(alias, str):
            found[alias] = libraries.text(alias) or ""
            continue
        library = libraries.section(alias)
        parts = library.text("module") or library.text("group"), library.text("name")
        found[alias] = ":".join(filter(None, (*parts, _version(library, "version", versions))))
    return found


def _version(owner: Section, key: str, versions: dict[str, str | None]) -> str | None:
    if not owner.holds(key, dict):
        return owner.text(key)
    rich = owner.section(key)
    if name := rich.text("ref"):
        return versions.get(accessor(name), f"${{{name}}}")
    return rich.text("strictly") or rich.text("require") or rich.text("prefer")


def add_to_catalog(calls: list[Call], context: Context) -> None:
    """A call within a settings script's `versionCatalogs { libs { ... } }`."""
    name, line = calls[0].name, calls[0].head.line
    if name == "from":
        written = " ".join(node.text for argument in calls[0].arguments or [] for node in argument)
        if (file := CATALOG_FILE.search(written)) and f"{file[1]}." != context.prefix:
            context.add("property", line, f"${{{file[1]}}}", context.prefix[:-1])
        return
    arguments = arguments_of(calls[0].arguments or [], context.variables)
    if len(arguments) < 2:
        return
    alias, *parts = map(as_text, arguments)
    if name == "version":
        context.set_property(f"versions.{accessor(alias)}", line, parts[0])
    elif name == "bundle":
        members = [f"${{{context.prefix}{accessor(member)}}}" for member in items(arguments[1])]
        context.set_property(f"bundles.{accessor(alias)}", line, members)
    elif name == "library":
        for call in calls[1:]:
            for version in map(as_text, arguments_of(call.arguments or [], context.variables)):
                quoted = f"${{{context.prefix}versions.{accessor(version)}}}"
                parts.append(quoted if call.name == "versionRef" else version)
        context.set_property(accessor(alias), line, ":".join(parts))
