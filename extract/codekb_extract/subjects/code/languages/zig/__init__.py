"""Zig."""

from codekb_extract.api.reader import Reader

READERS = (
    Reader(
        "zig",
        ("*.zig",),
        f"{__name__}.language:Zig.read",
        "zig",
        optional_grammar="tree_sitter_zig",
    ),
)
