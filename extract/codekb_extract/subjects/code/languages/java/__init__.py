"""Java."""

from codekb_extract.api.reader import Reader

READERS = (Reader("java", ("*.java",), f"{__name__}.definitions:Java.read", "java"),)
