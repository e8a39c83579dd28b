"""Past versions, read from git's objects. Nothing is ever checked out."""

from codekb_extract.subjects.history import tables
from codekb_extract.subjects.history.collector import collect, state

__all__ = ["collect", "state", "tables"]
