"""Groovy. It is of Java's family, so that the two call each other."""

from codekb_extract.api.reader import Reader

READERS = (
    Reader(
        "groovy",
        ("*.groovy",),
        f"{__name__}.language:Groovy.read",
        "groovy",
        interpreters=("groovy",),
        optional_grammar="dekobon_tree_sitter_groovy",
    ),
)
BORROWED_STUBS = ("java",)
