"""Source code: its symbols, and the facts from which SQL resolves what refers to what."""

import importlib
import pkgutil
from pathlib import Path
from typing import TYPE_CHECKING

from codekb_extract.files.git import blob_id
from codekb_extract.subjects.code import languages
from codekb_extract.subjects.code.tables import Library

if TYPE_CHECKING:
    from codekb_extract.engine.run import Run

LANGUAGES = Path(__file__).with_name("languages")
FOLDERS = [
    importlib.import_module(module.name)
    for module in pkgutil.iter_modules(languages.__path__, f"{languages.__name__}.")
]
READERS = tuple(
    reader._replace(is_code=not getattr(folder, "HAS_BARE_STRINGS", False))
    for folder in FOLDERS
    for reader in folder.READERS
)


def collect(run: "Run") -> None:
    """Have the stub of each language read that the repositories use."""
    used = {reader.function.split(":")[0] for reader in READERS if reader.name in run.readers}
    names = {module.removeprefix(f"{languages.__name__}.").partition(".")[0] for module in used}
    for name in sorted(names):
        folder = importlib.import_module(f"{languages.__name__}.{name}")
        names.update(getattr(folder, "BORROWED_STUBS", ()))
    for stub in sorted(LANGUAGES.glob("*/*.stub")):
        if stub.stem in names:
            add_library(run, stub, reader=stub.stem)


def add_library(run: "Run", stub: Path, reader: str) -> None:
    """Have `stub` read: declarations of types and functions that no repository holds."""
    content = stub.read_bytes()
    key = run.read(blob_id(content), (reader,), lambda: content, is_stub=True)
    run.add(Library(stub.name, key))
