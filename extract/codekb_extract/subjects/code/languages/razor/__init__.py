"""Razor's components, pages and views, whose code is C#."""

from codekb_extract.api.reader import Reader

READERS = (
    Reader("razor", ("*.razor",), f"{__name__}.markup:read_component", "razor"),
    Reader("cshtml", ("*.cshtml",), f"{__name__}.markup:read_view", "razor"),
)
BORROWED_STUBS = ("csharp",)
