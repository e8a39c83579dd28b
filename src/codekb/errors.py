"""The errors that codekb reports in plain words."""

from codekb_extract.errors import InputError

__all__ = ["BuildError", "InputError"]


class BuildError(Exception):
    """A build failed, and the last good graph is still the current one."""
