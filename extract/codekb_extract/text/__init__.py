"""The stored text of a file, and the chunks that it is cut into."""

from codekb_extract.text import tables

__all__ = ["tables"]
