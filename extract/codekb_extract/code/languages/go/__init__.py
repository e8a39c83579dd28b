"""Go."""

from codekb_extract.code.languages.go import tables as tables
from codekb_extract.readers import Reader

READERS = (Reader("go", ("*.go",), f"{__name__}.definitions:Go.read", "go"),)
