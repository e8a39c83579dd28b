"""Java."""

from codekb_extract.api.reader import Reader

READERS = (Reader("java", ("*.java",), f"{__name__}.language:Java.read", "java"),)
