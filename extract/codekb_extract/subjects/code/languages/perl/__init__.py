"""Perl."""

from codekb_extract.api.reader import Reader

READERS = (
    Reader(
        "perl",
        ("*.pl", "*.pm", "*.psgi", "t/*.t"),
        f"{__name__}.language:Perl.read",
        "perl",
        interpreters=("perl*",),
        optional_grammar="tree_sitter_perl",
    ),
)
