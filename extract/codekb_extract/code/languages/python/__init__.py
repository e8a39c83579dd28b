"""Python."""

from codekb_extract.readers import Reader

READERS = (
    Reader("python", ("*.py", "*.pyi", "*.pyw"), f"{__name__}.definitions:Python.read", "python"),
)
