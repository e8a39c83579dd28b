"""Haskell."""

from codekb_extract.api.reader import Reader

READERS = (
    Reader(
        "haskell",
        ("*.hs",),
        f"{__name__}.language:Haskell.read",
        "haskell",
        interpreters=("runghc", "runhaskell"),
        optional_grammar="tree_sitter_haskell",
    ),
)
