"""package.json and pnpm-workspace.yaml."""

import re
from collections.abc import Iterator

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.packages.formats import (
    Section,
    add_entry,
    add_members,
    parse_json,
    parse_yaml,
)
from codekb_extract.subjects.packages.tables import Manifest, Requirement
from codekb_extract.subjects.packages.urls import repository_url, without_credentials

SCOPES = {
    "dependencies": None,
    "devDependencies": "dev",
    "optionalDependencies": "optional",
    "peerDependencies": "peer",
}
ENTRY_KINDS = {
    "main": "main",
    "module": "module",
    "types": "types",
    "typings": "types",
    "source": "source",
    "browser": "browser",
}
ALIAS = re.compile(r"(?:npm:|workspace:(?=.+@))(?P<name>@?[A-Za-z_][^@]*)(?:@(?P<version>.*))?")
LOCAL = re.compile(r"(?:file:|link:|portal:|(?:workspace:)?(?=\.\.?(?:/|$)))(?P<path>.*)")
REMOTE = re.compile(r".*://|git@|(github|gitlab|bitbucket):|[\w.-]+/[\w.-]+(#|$)")


def read_package(source: Source, facts: Facts) -> None:
    package = parse_json(source, facts)
    if package is None:
        return
    name = package.text("name")
    repository = package.section("repository") if package.holds("repository", dict) else None
    facts.add(
        Manifest(
            "npm",
            "project",
            name=name,
            version=package.text("version"),
            import_name=name,
            url=_url(repository.text("url") if repository else package.text("repository")),
            topics=package.texts("keywords"),
            is_private=package.values.get("private") in (True, "true"),
            is_workspace="workspaces" in package,
        )
    )
    _add_entry_points(facts, package)
    if package.holds("workspaces", dict):
        _add_workspace(facts, package.section("workspaces"))
    else:
        add_members(facts, package.texts("workspaces"))
    peers = package.section("peerDependenciesMeta")
    for key, scope in SCOPES.items():
        for found in _table(package.section(key)):
            optional_peer = scope == "peer" and peers.section(found.name).flag("optional")
            is_optional = scope == "optional" or bool(optional_peer)
            facts.add(found._replace(scope=scope, is_dev=scope == "dev", is_optional=is_optional))


def read_pnpm_workspace(source: Source, facts: Facts) -> None:
    if workspace := parse_yaml(source, facts):
        facts.add(Manifest("npm", "shared", is_workspace=True))
        _add_workspace(facts, workspace)


def _add_workspace(facts: Facts, workspace: Section) -> None:
    add_members(facts, workspace.texts("packages"))
    named = workspace.section("catalogs")
    catalogs = {"default": workspace.section("catalog"), **{k: named.section(k) for k in named}}
    for catalog, versions in catalogs.items():
        for default in _table(versions):
            facts.add(default._replace(role="default", catalog=catalog))


def _table(dependencies: Section) -> Iterator[Requirement]:
    for key in dependencies:
        spec = dependencies.text(key) or "*"
        if spec.startswith("catalog:"):
            yield Requirement(key, catalog=spec.removeprefix("catalog:") or "default")
        elif alias := ALIAS.fullmatch(spec):
            yield Requirement(alias["name"], alias["version"], alias=key)
        elif local := LOCAL.fullmatch(spec):
            yield Requirement(key, spec, path=local["path"])
        else:
            url = _url(spec) if REMOTE.match(spec) else None
            yield Requirement(key, without_credentials(spec), url=url)


def _url(address: str | None) -> str | None:
    """npm takes a bare `owner/name` to be on GitHub."""
    is_bare = address and re.match(r"[\w-]+/[\w.-]+(#|$)", address)
    return repository_url(f"github:{address}" if is_bare else address)


def _add_entry_points(facts: Facts, package: Section) -> None:
    for key, kind in ENTRY_KINDS.items():
        if package.holds(key, str):
            add_entry(facts, kind, ".", package.text(key))
    commands = package.values.get("bin")
    if not isinstance(commands, dict):
        commands = {package.values.get("name"): commands}
    for command, target in commands.items():
        if isinstance(command, str) and isinstance(target, str):
            add_entry(facts, "bin", command, target)
    if "exports" in package:
        exports = package.values["exports"]
        has_subpaths = isinstance(exports, dict) and any(key.startswith(".") for key in exports)
        for subpath, targets in (exports if has_subpaths else {".": exports}).items():
            _add_targets(facts, "export", subpath, targets, ())
    for subpath, targets in package.section("imports").values.items():
        _add_targets(facts, "import", subpath, targets, ())


def _add_targets(
    facts: Facts, kind: str, subpath: str, targets: object, conditions: tuple[str, ...]
) -> None:
    """Flatten nested conditions and fallback lists, in the order that Node tries them."""
    if isinstance(targets, dict):
        for condition, inner in targets.items():
            _add_targets(facts, kind, subpath, inner, (*conditions, condition))
    elif isinstance(targets, list):
        for inner in targets:
            _add_targets(facts, kind, subpath, inner, conditions)
    else:
        add_entry(facts, kind, subpath, targets if isinstance(targets, str) else None, conditions)
