"""Swift."""

from codekb_extract.api.reader import Reader

READERS = (Reader("swift", ("*.swift",), f"{__name__}.language:Swift.read", "swift"),)
