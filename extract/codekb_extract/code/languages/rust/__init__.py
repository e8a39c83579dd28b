"""Rust."""

from codekb_extract.readers import Reader

READERS = (Reader("rust", ("*.rs",), f"{__name__}.items:Rust.read", "rust"),)
