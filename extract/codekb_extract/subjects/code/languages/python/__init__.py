"""Python."""

from codekb_extract.api.reader import Reader

READERS = (
    Reader(
        "python",
        ("*.py", "*.pyi", "*.pyw"),
        f"{__name__}.language:Python.read",
        "python",
        interpreters=("python*", "pypy*", "uv"),
    ),
)
