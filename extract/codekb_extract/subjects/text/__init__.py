"""The stored text of a file, and the chunks that it is cut into."""

from codekb_extract.subjects.text import tables
from codekb_extract.subjects.text.store import store_text as finish

__all__ = ["finish", "tables"]
