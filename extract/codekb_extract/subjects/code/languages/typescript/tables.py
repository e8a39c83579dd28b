"""The raw tables that TypeScript and JavaScript add."""

from typing import NamedTuple

from codekb_extract.api.facts import table


@table("typescript_options")
class Option(NamedTuple):
    """One value of a setting. A list gives a row for each item."""

    option: str
    """extends, paths, or one of `config.FOLDER_OPTIONS`. A bundler has alias, which starts at its
    file's folder, and projectAlias, which starts at its project's."""
    pattern: str | None
    """For paths and aliases: the specifiers that it is for, with at most one `*`."""
    position: int
    value: str


@table("typescript_globals")
class Global(NamedTuple):
    """A name that other files can use without importing it."""

    name: str
    is_for_scripts: bool
    """JavaScript's own are taken to be for other scripts alone, since modules import theirs."""
