"""Go."""

from codekb_extract.code.languages.go.definitions import Go
from codekb_extract.readers import Reader

READERS = (Reader("go", ("*.go",), f"{__name__}:read", "go"),)
read = Go.read
