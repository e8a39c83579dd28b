"""A tested knowledge graph of repositories, their docs and their history."""

from os import PathLike
from typing import TYPE_CHECKING

from codekb.errors import BuildError, InputError
from codekb.version import __version__

if TYPE_CHECKING:
    from codekb.graph import Graph

__all__ = ["BuildError", "InputError", "__version__", "open"]


def open(kb_dir: str | PathLike[str] | None = None) -> "Graph":
    """The graph in `kb_dir`, or in the nearest `.codekb` above the working directory."""
    from codekb.folder import GraphFolder
    from codekb.graph import Graph

    folder = GraphFolder.find(kb_dir)
    folder.require_generation()
    return Graph(folder)
