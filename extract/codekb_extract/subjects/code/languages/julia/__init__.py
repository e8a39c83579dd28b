"""Julia."""

from codekb_extract.api.reader import Reader

READERS = (
    Reader(
        "julia",
        ("*.jl",),
        f"{__name__}.language:Julia.read",
        "julia",
        interpreters=("julia",),
        optional_grammar="tree_sitter_julia",
    ),
)
