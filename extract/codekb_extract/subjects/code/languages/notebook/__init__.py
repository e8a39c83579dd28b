"""Jupyter notebooks. Their outputs are never decoded, so they are read as a binary format."""

from codekb_extract.api.reader import Reader

READERS = (Reader("notebook", ("*.ipynb",), f"{__name__}.cells:read", "jupyter", binary=True),)
BORROWED_STUBS = ("python",)
