"""Solidity."""

from codekb_extract.api.reader import Reader

READERS = (
    Reader(
        "solidity",
        ("*.sol",),
        f"{__name__}.language:Solidity.read",
        "solidity",
        optional_grammar="tree_sitter_solidity",
    ),
)
