"""Solutions, projects and dependencies from manifests, and what git knows of each repository."""

from codekb_extract.api.reader import Reader
from codekb_extract.files.fileset import ODOO_MANIFESTS
from codekb_extract.subjects.packages import tables
from codekb_extract.subjects.packages.remotes import collect, state

__all__ = ["MANIFEST_PATTERNS", "READERS", "collect", "state", "tables"]

LIST_EXTENSIONS = ("txt", "in", "pip")
REQUIREMENTS_FILES = [
    f"{stem}.{extension}"
    for stem in ("requirements*", "*[-_.]requirements")
    for extension in LIST_EXTENSIONS
]
UNREAD_MANIFESTS = """
    build.sbt build.mill project.clj deps.edn ivy.xml
    Package.swift Podfile *.podspec Cartfile mix.exs rebar.config gleam.toml *.cabal
    conanfile.txt conanfile.py vcpkg.json MODULE.bazel build.zig.zon cpanfile *.rockspec *.opam
    *.nimble shard.yml elm.json bower.json paket.dependencies Gopkg.toml glide.yaml pixi.toml
""".split()  # noqa: SIM905
POSSIBLE_MANIFESTS = """
    environment*.yml environment*.yaml *[-_.]environment.yml conda*.yml conda*.yaml meta.yaml
    Chart.yaml package.yaml deno.json deno.jsonc Project.toml DESCRIPTION WORKSPACE WORKSPACE.bazel
""".split()  # noqa: SIM905


def _reader(function: str, *patterns: str) -> Reader:
    return Reader(function.replace(":read_", "."), patterns, f"{__name__}.{function}")


def _jvm_sources(*stems: str) -> list[str]:
    return [f"{stem}.{extension}" for stem in stems for extension in ("kt", "groovy", "java")]


MANIFEST_READERS = (
    _reader("bundler:read_gemfile", "Gemfile", "gems.rb"),
    _reader("bundler:read_gemspec", "*.gemspec"),
    _reader("bundler:read_lock", "Gemfile.lock", "gems.locked"),
    _reader("cargo:read_manifest", "Cargo.toml"),
    _reader("cmake:read_lists", "CMakeLists.txt"),
    _reader("cmake:read_script", "*.cmake"),
    _reader("composer:read_lock", "composer.lock"),
    _reader("composer:read_manifest", "composer.json"),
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
    _reader("pip:read_odoo_manifest", *ODOO_MANIFESTS),
    _reader("pip:read_pipfile", "Pipfile"),
    _reader("pip:read_requirements", *REQUIREMENTS_FILES),
    _reader("pub:read_manifest", "pubspec.yaml"),
    _reader("pyproject:read_manifest", "pyproject.toml"),
    _reader("setuptools:read_config", "setup.cfg"),
    _reader("setuptools:read_script", "setup.py"),
    _reader("solution:read_sln", "*.sln"),
    _reader("solution:read_slnx", "*.slnx"),
    _reader("unread:read_manifest", *UNREAD_MANIFESTS),
    _reader("unread:read_possible_manifest", *POSSIBLE_MANIFESTS),
)
MANIFEST_PATTERNS = tuple(pattern for reader in MANIFEST_READERS for pattern in reader.patterns)
READERS = (
    *MANIFEST_READERS,
    _reader("cmake:read_database", "compile_commands.json"),
    _reader("pip:read_unnamed_list", *(f"*.{extension}" for extension in LIST_EXTENSIONS)),
)
