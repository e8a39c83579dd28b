"""Cargo.toml."""

from collections.abc import Iterator

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.packages.formats import Section, add_entry, add_members, parse_toml
from codekb_extract.subjects.packages.tables import Manifest, Property, Requirement
from codekb_extract.subjects.packages.urls import repository_url

INHERITABLE = ("version", "edition", "repository", "keywords")
TARGET_FOLDERS = {"bin": "src/bin", "test": "tests", "example": "examples", "bench": "benches"}
DISCOVERY_FLAGS = {
    "bin": "autobins",
    "test": "autotests",
    "example": "autoexamples",
    "bench": "autobenches",
}


def read_manifest(source: Source, facts: Facts) -> None:
    cargo = parse_toml(source, facts)
    if cargo is None:
        return
    package, workspace = cargo.section("package"), cargo.section("workspace")
    inherits = [key for key in INHERITABLE if package.holds(key, dict)]
    own = Section({k: v for k, v in package.values.items() if k not in inherits}, facts, "package.")
    name = own.text("name")
    if not name and ("package" in cargo or "workspace" not in cargo):
        facts.problem("has neither a [package] with a name nor a [workspace] alone")
    library = cargo.section("lib").text("name") or name
    facts.add(
        Manifest(
            "crates.io",
            "project",
            name=name,
            version=own.text("version"),
            import_name=library and library.replace("-", "_"),
            edition=own.text("edition"),
            url=repository_url(own.text("repository")),
            topics=own.texts("keywords"),
            is_private=own.values.get("publish") is False,
            is_workspace="workspace" in cargo,
            parent_path=own.text("workspace"),
            inherits=inherits,
        )
    )
    if name:
        _add_targets(facts, cargo, name)
    _add_workspace(facts, workspace)
    for requirement in _requirements(cargo):
        facts.add(requirement)


def _add_workspace(facts: Facts, workspace: Section) -> None:
    add_members(facts, workspace.texts("members") + [f"!{x}" for x in workspace.texts("exclude")])
    shared = workspace.section("package")
    for position, key in enumerate(INHERITABLE):
        if value := ",".join(shared.texts(key)):
            value = repository_url(value) or "" if key == "repository" else value
            facts.add(Property(position, key, value))
    for default in _table(workspace.section("dependencies")):
        facts.add(default._replace(role="default", catalog="workspace"))


def _requirements(cargo: Section) -> Iterator[Requirement]:
    platforms = cargo.section("target")
    for platform in (None, *platforms):
        owner = platforms.section(platform) if platform else cargo
        for key in owner:
            # Older manifests spell these tables with an underscore.
            use, _, noun = key.replace("_", "-").rpartition("-")
            if noun == "dependencies" and use in ("", "dev", "build"):
                scope = " ".join(filter(None, (use, platform))) or None
                for requirement in _table(owner.section(key)):
                    yield requirement._replace(scope=scope, is_dev=use == "dev")
    patches = cargo.section("patch")
    for registry in patches:
        for patch in _table(patches.section(registry)):
            yield patch._replace(role="override")


def _table(dependencies: Section) -> Iterator[Requirement]:
    for key in dependencies:
        if not dependencies.holds(key, dict):
            yield Requirement(key, dependencies.text(key))
            continue
        detail = dependencies.section(key)
        package = detail.text("package")
        yield Requirement(
            package or key,
            detail.text("version"),
            alias=key if package else None,
            path=detail.text("path"),
            url=repository_url(detail.text("git")),
            is_optional=bool(detail.flag("optional")),
            catalog="workspace" if detail.flag("workspace") else None,
        )


def _add_targets(facts: Facts, cargo: Section, package_name: str) -> None:
    """Every place where a crate's root may lie. SQL keeps those that exist."""

    def add(kind: str, name: str | None, *paths: str) -> None:
        for path in paths:
            add_entry(facts, kind, name and name.replace("-", "_"), path)

    package, library = cargo.section("package"), cargo.section("lib")
    if "lib" in cargo or package.flag("autolib") is not False:
        add("lib", library.text("name") or package_name, library.text("path") or "src/lib.rs")
    for kind, folder in TARGET_FOLDERS.items():
        for target in cargo.sections(kind):
            name = target.text("name")
            if path := target.text("path"):
                add(kind, name, path)
            elif kind == "bin" and name == package_name:
                add(kind, name, "src/main.rs", f"{folder}/{name}.rs", f"{folder}/{name}/main.rs")
            else:
                add(kind, name, f"{folder}/{name}.rs", f"{folder}/{name}/main.rs")
        if package.flag(DISCOVERY_FLAGS[kind]) is not False:
            add(kind, None, f"{folder}/*.rs", f"{folder}/*/main.rs")
    if package.flag("autobins") is not False:
        add("bin", package_name, "src/main.rs")
    script = package.values.get("build", True)
    if script:
        add("build", "build_script_build", script if isinstance(script, str) else "build.rs")
