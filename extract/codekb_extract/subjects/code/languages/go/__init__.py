"""Go."""

from codekb_extract.api.reader import Reader
from codekb_extract.subjects.code.languages.go import tables as tables

READERS = (Reader("go", ("*.go",), f"{__name__}.language:Go.read", "go"),)
