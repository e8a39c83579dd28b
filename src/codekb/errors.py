"""The errors that codekb reports in plain words."""

from codekb_extract.api.errors import InputError

__all__ = ["BuildError", "InputError"]


class BuildError(Exception):
    """A build or a publish failed, and left what was there as it was."""
