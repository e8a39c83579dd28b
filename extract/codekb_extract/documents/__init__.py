"""Documents: sections, the anchors that name them, and the links and code spans inside them."""

from codekb_extract.documents import tables as tables
from codekb_extract.readers import Reader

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
