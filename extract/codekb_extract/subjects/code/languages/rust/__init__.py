"""Rust."""

from codekb_extract.api.reader import Reader

READERS = (Reader("rust", ("*.rs",), f"{__name__}.items:Rust.read", "rust"),)
