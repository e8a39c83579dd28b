"""pyproject.toml: the standard tables, and those of the common build tools."""

import posixpath
import re
from collections.abc import Iterator

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.packages.formats import Section, add_members, parse_toml
from codekb_extract.subjects.packages.pep508 import add_requirements
from codekb_extract.subjects.packages.setuptools import add_source_roots, source_url
from codekb_extract.subjects.packages.tables import Manifest, Requirement
from codekb_extract.subjects.packages.urls import repository_url


def read_manifest(source: Source, facts: Facts) -> None:
    pyproject = parse_toml(source, facts)
    if pyproject is None:
        return
    project, tool = pyproject.section("project"), pyproject.section("tool")
    poetry, uv = tool.section("poetry"), tool.section("uv")
    facts.add(
        Manifest(
            "pypi",
            "project",
            name=project.text("name") or poetry.text("name"),
            version=project.text("version") or poetry.text("version"),
            url=source_url(project.section("urls")) or repository_url(poetry.text("repository")),
            topics=project.texts("keywords") or poetry.texts("keywords"),
            is_workspace="workspace" in uv,
        )
    )
    add_source_roots(facts, tool.section("setuptools", "package-dir"), list(_source_folders(tool)))
    _add_standard(facts, pyproject)
    _add_poetry(facts, poetry)
    _add_uv(facts, uv)
    _add_setuptools_files(facts, tool.section("setuptools", "dynamic"))
    _add_other_tools(facts, tool)


def _add_standard(facts: Facts, pyproject: Section) -> None:
    project = pyproject.section("project")
    add_requirements(facts, _at_root(project.texts("dependencies")))
    extras = project.section("optional-dependencies")
    for extra in extras:
        add_requirements(facts, _at_root(extras.texts(extra)), extra, is_optional=True)
    groups = pyproject.section("dependency-groups")
    for group in groups:
        # The other items include a group, whose packages are recorded under its own name.
        lines = [item for item in groups.items(group) if isinstance(item, str)]
        add_requirements(facts, lines, group, is_dev=True)


def _add_setuptools_files(facts: Facts, dynamic: Section) -> None:
    add_requirements(
        facts, [f"-r {file}" for file in dynamic.section("dependencies").texts("file")]
    )
    extras = dynamic.section("optional-dependencies")
    for extra in extras:
        lines = [f"-r {file}" for file in extras.section(extra).texts("file")]
        add_requirements(facts, lines, extra, is_optional=True)


def _add_other_tools(facts: Facts, tool: Section) -> None:
    pdm_groups, environments = (
        tool.section("pdm", "dev-dependencies"),
        tool.section("hatch", "envs"),
    )
    for group in pdm_groups:
        add_requirements(facts, pdm_groups.texts(group), group, is_dev=True)
    for name in environments:
        for key in ("dependencies", "extra-dependencies"):
            lines = _at_root(environments.section(name).texts(key))
            add_requirements(facts, lines, name, is_dev=True)
    add_requirements(facts, tool.section("rye").texts("dev-dependencies"), "dev")
    flit = tool.section("flit", "metadata")
    add_requirements(facts, flit.texts("requires"))
    extras = flit.section("requires-extra")
    for extra in extras:
        add_requirements(facts, extras.texts(extra), extra, is_optional=True)
    if any(key.endswith(("dependencies", "feature", "target")) for key in tool.section("pixi")):
        facts.problem("the dependencies under [tool.pixi] are not read")


def _at_root(lines: list[str]) -> list[str]:
    """Hatch fills in `{root:uri}` before the line is a valid requirement."""
    return [line.replace("{root:uri}/", "file:") for line in lines]


def _add_poetry(facts: Facts, poetry: Section) -> None:
    groups = poetry.section("group")
    tables = [("main", poetry.section("dependencies")), ("dev", poetry.section("dev-dependencies"))]
    tables += [(group, groups.section(group, "dependencies")) for group in groups]
    for group, dependencies in tables:
        scope = None if group == "main" else group
        in_optional_group = bool(groups.section(group).flag("optional"))
        for name in dependencies:
            if name.lower() == "python":
                continue
            for found in _detailed(dependencies, name):
                is_optional = found.is_optional or in_optional_group
                facts.add(found._replace(scope=scope, is_dev=bool(scope), is_optional=is_optional))


def _add_uv(facts: Facts, uv: Section) -> None:
    add_requirements(facts, uv.texts("dev-dependencies"), "dev")
    workspace, sources = uv.section("workspace"), uv.section("sources")
    add_members(facts, workspace.texts("members") + [f"!{x}" for x in workspace.texts("exclude")])
    for name in sources:
        for found in _detailed(sources, name):
            facts.add(found._replace(role="override"))


def _detailed(dependencies: Section, name: str) -> Iterator[Requirement]:
    """Poetry's and uv's form: a version, a table, or a list of tables for several platforms."""
    if dependencies.holds(name, str):
        yield Requirement(name, dependencies.text(name))
        return
    for detail in dependencies.sections(name):
        yield Requirement(
            name,
            detail.text("version"),
            path=detail.text("path"),
            url=repository_url(detail.text("git") or detail.text("url")),
            is_optional=bool(detail.flag("optional")),
        )


def _source_folders(tool: Section) -> Iterator[str]:
    """The folders that a build tool, or pytest, puts on the import path."""
    if tool.section("setuptools").holds("packages", dict):
        yield from tool.section("setuptools", "packages", "find").texts("where")
    for package in tool.section("poetry").sections("packages"):
        yield from package.texts("from")
    hatch = tool.section("hatch", "build")
    for build in (hatch, hatch.section("targets", "wheel")):
        yield from (posixpath.dirname(path.strip("/")) or "." for path in build.texts("packages"))
        yield from (
            build.section("sources") if build.holds("sources", dict) else build.texts("sources")
        )
    yield from tool.section("pdm", "build").texts("package-dir")
    yield from tool.section("maturin").texts("python-source")
    yield from tool.section("uv", "build-backend").texts("module-root")
    for pytest in (tool.section("pytest"), tool.section("pytest", "ini_options")):
        for folders in pytest.texts("pythonpath"):
            yield from re.split(r"\s+", folders.strip())
