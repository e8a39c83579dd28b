"""Python."""

from codekb_extract.code.languages.python.definitions import Python
from codekb_extract.readers import Reader

READERS = (Reader("python", ("*.py", "*.pyi", "*.pyw"), f"{__name__}:read", "python"),)
read = Python.read
