"""Rust."""

from codekb_extract.api.reader import Reader

READERS = (Reader("rust", ("*.rs",), f"{__name__}.language:Rust.read", "rust"),)
