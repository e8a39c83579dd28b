"""Rust."""

from codekb_extract.code.languages.rust.items import Rust
from codekb_extract.readers import Reader

READERS = (Reader("rust", ("*.rs",), f"{__name__}:read", "rust"),)
read = Rust.read
