"""Documents: sections, the anchors that name them, and the links and code spans inside them."""

from codekb_extract.api.reader import Reader
from codekb_extract.subjects.documents import tables as tables

READERS = (
    Reader(
        "markdown",
        ("*.md", "*.markdown", "*.mdown", "*.mkd"),
        f"{__name__}.markdown:read",
        language="markdown",
    ),
    Reader("mdx", ("*.mdx",), f"{__name__}.markdown:read_mdx", language="mdx"),
    Reader("rst", ("*.rst", "*.rest"), f"{__name__}.rst:read", language="rst"),
    Reader("rst_in_text", ("*.txt",), f"{__name__}.rst:read_if_marked_up"),
    Reader("asciidoc", ("*.adoc", "*.asciidoc"), f"{__name__}.asciidoc:read", language="asciidoc"),
)
