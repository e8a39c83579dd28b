"""OCaml."""

from codekb_extract.api.reader import Reader

READERS = (
    Reader(
        "ocaml",
        ("*.ml",),
        f"{__name__}.language:OCaml.read",
        "ocaml",
        interpreters=("ocaml",),
        optional_grammar="tree_sitter_ocaml",
    ),
)
