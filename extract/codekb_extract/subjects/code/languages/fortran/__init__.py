"""Fortran."""

from codekb_extract.api.reader import Reader

READERS = (
    Reader(
        "fortran",
        ("*.f90", "*.f95", "*.f03", "*.f08", "*.f", "*.for", "*.f77"),
        f"{__name__}.language:Fortran.read",
        "fortran",
        optional_grammar="tree_sitter_fortran",
    ),
)
