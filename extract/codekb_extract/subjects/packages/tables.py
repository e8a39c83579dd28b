"""The raw tables that every manifest format is read into."""

from collections.abc import Sequence
from typing import NamedTuple

from codekb_extract.api.facts import table


class Comparison(NamedTuple):
    subject: str
    operator: str
    operand: str
    expected: bool = True


Condition = Sequence[Sequence[Comparison]]
"""Holds where all the comparisons of any one alternative do."""
ALWAYS: Condition = ((),)
NEVER: Condition = ()


@table("manifests")
class Manifest(NamedTuple):
    """What a manifest says of itself. One row per file that could be read."""

    registry: str
    role: str
    """`project`, `solution`, `requirements` (a bare list), `included` (a list that counts only
    where another includes it), `shared` (settings for others), or `gradle` (any file of a Gradle
    build, whose name says what it is)."""
    name: str | None = None
    version: str | None = None
    import_name: str | None = None
    edition: str | None = None
    url: str | None = None
    topics: Sequence[str] = ()
    is_private: bool = False
    is_workspace: bool = False
    """Whether the manifests below it may take versions and members from it."""
    parent_name: str | None = None
    parent_path: str | None = None
    inherits: Sequence[str] = ()
    """The properties that it takes from its workspace."""


LOCKED = "locked"
"""The scope of a requirement in a lock file."""
UNNAMED = ""
"""The name of a requirement that is only a path."""


@table("requirements")
class Requirement(NamedTuple):
    """One mention of a package."""

    name: str
    version: str | None = None
    role: str = "requires"
    """`requires`; `default`, which only fills in others; `override`, which redirects them;
    `includes` or `constrains`, where `path` is a file of further requirements or of defaults."""
    alias: str | None = None
    """The name that the manifest lists it under, where that is not the package's own."""
    path: str | None = None
    url: str | None = None
    scope: str | None = None
    """The extra, group, platform or table that holds it."""
    is_dev: bool = False
    is_optional: bool = False
    catalog: str | None = None
    """The set of defaults that it draws on or, for a default, belongs to."""
    registry: str | None = None
    """Set where it is not the manifest's own."""
    line: int | None = None


@table("manifest_entries")
class Entry(NamedTuple):
    """A path that a manifest names: an entry point, a source root or a workspace member."""

    position: int
    kind: str
    name: str | None
    target: str | None
    conditions: Sequence[str] = ()


@table("manifest_properties")
class Property(NamedTuple):
    """A value that other values, here or in another manifest, may quote."""

    position: int
    name: str
    value: str
    condition: Condition = ALWAYS


@table("msbuild_imports")
class Import(NamedTuple):
    """An MSBuild `Import`. It shares its numbering with the file's properties and items."""

    position: int
    path: str
    searches_upwards: bool
    """Whether `path` is a file name to look for in the folders above."""
    condition: Condition


@table("msbuild_items")
class Item(NamedTuple):
    """One value of an MSBuild item element."""

    position: int
    item_type: str
    operation: str
    value: str
    excludes: Sequence[str]
    version: str | None
    alias: str | None
    is_static: bool
    is_private: bool
    condition: Condition


@table("gradle_statements")
class GradleStatement(NamedTuple):
    """One thing that a file of a Gradle build says."""

    position: int
    line: int | None
    kind: str
    """`dependency` or `constraint`, with its configuration as `name`; `property`; `script` or
    `plugin`, which it applies; `sources`, a folder; `mention`, of a project. In a settings script:
    `project` or `parent`, with its path as `name`; `computed_layout`; `named_build_files`."""
    name: str | None
    value: str
    """It may quote properties as `${name}`. A project is `project(:path)`, and a property that
    holds a list has an item on each line."""
    target: str
    """The projects that it configures: empty for the script's own, a project's path, `*` for
    subprojects, `**` for those and the script's own, or `?` for some that only a run can tell."""
    is_dev: bool
    is_optional: bool


@table("c_include_folders")
class IncludeFolder(NamedTuple):
    """A folder in which a C or C++ compiler is told to look for headers."""

    folder: str
    origin: str
    """What it is relative to: `own` for the file's folder, `top` for a project's, or `absolute`."""


@table("origins", cached=False)
class Origin(NamedTuple):
    """What a repository's settings and remotes say of it."""

    repo: str
    url: str | None
    default_branch: str | None
    owner: str | None
    owner_type: str | None
    topics: Sequence[str]
    forked_from: str | None
    """A URL, a folder, or the name of an indexed repository."""
