"""Clear away the text that another release stored, since this one may mask more of it."""

import shutil
from pathlib import Path

from codekb.folder import GraphFolder, holds, write_atomically
from codekb.version import __version__
from codekb_extract.engine.survey import extractor_version

MARK = "release"
"""In `work` and in each generation: the release whose text it holds."""


def mark(place: Path) -> None:
    write_atomically(place / MARK, _release())


def clear_work(folder: GraphFolder) -> None:
    """All of it goes, since a database keeps the text of dropped tables in its free blocks."""
    if not holds(folder.work / MARK, _release()):
        shutil.rmtree(folder.work)
        folder.work.mkdir()
        mark(folder.work)


def clear_generations(folder: GraphFolder) -> None:
    """Once this release has published, they do not stay for readers as others do."""
    if not holds(folder.current / MARK, _release()):
        return
    for generation in folder.replaced_generations():
        if not holds(generation / MARK, _release()):
            shutil.rmtree(generation, ignore_errors=True)


def _release() -> str:
    return f"{__version__} {extractor_version()}"
