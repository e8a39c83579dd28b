"""Java."""

from codekb_extract.readers import Reader

READERS = (Reader("java", ("*.java",), f"{__name__}.definitions:Java.read", "java"),)
