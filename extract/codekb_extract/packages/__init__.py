"""Solutions, projects and dependencies from manifests, and what git knows of each repository."""

from codekb_extract.packages import tables
from codekb_extract.packages.remotes import collect, state
from codekb_extract.readers import Reader

__all__ = ["READERS", "collect", "state", "tables"]

REQUIREMENTS_FILES = [
    f"{stem}.{extension}"
    for stem in ("requirements*", "*[-_.]requirements")
    for extension in ("txt", "in")
]


def _reader(function: str, *patterns: str) -> Reader:
    return Reader(function.replace(":read_", "."), patterns, f"{__name__}.{function}")


def _jvm_sources(*stems: str) -> list[str]:
    return [f"{stem}.{extension}" for stem in stems for extension in ("kt", "groovy", "java")]


READERS = (
    _reader("cargo:read_manifest", "Cargo.toml"),
    _reader("go:read_module", "go.mod"),
    _reader("go:read_workspace", "go.work"),
    _reader("gradle.catalogs:read_catalog", "*.versions.toml"),
    _reader("gradle.catalogs:read_properties", "gradle.properties"),
    _reader("gradle.scripts:read_build_source", *_jvm_sources("buildSrc/*", "build-logic/*")),
    _reader("gradle.scripts:read_groovy", "*.gradle"),
    _reader("gradle.scripts:read_kotlin", "*.gradle.kts"),
    _reader("gradle.scripts:read_plugin", *_jvm_sources("src/main/*Plugin")),
    _reader("maven:read_pom", "pom.xml"),
    _reader("msbuild:read_project", "*.csproj", "*.fsproj", "*.vbproj"),
    _reader("msbuild:read_fragment", "*.props", "*.targets", "*.projitems"),
    _reader("msbuild:read_packages_config", "packages.config"),
    _reader("npm:read_package", "package.json"),
    _reader("npm:read_pnpm_workspace", "pnpm-workspace.yaml"),
    _reader("pip:read_constraints", "constraints*.txt"),
    _reader("pip:read_odoo_manifest", "__manifest__.py", "__openerp__.py"),
    _reader("pip:read_requirements", *REQUIREMENTS_FILES),
    _reader("pyproject:read_manifest", "pyproject.toml"),
    _reader("setuptools:read_config", "setup.cfg"),
    _reader("setuptools:read_script", "setup.py"),
    _reader("solution:read_sln", "*.sln"),
    _reader("solution:read_slnx", "*.slnx"),
)
