"""Java."""

from codekb_extract.code.languages.java.definitions import Java
from codekb_extract.readers import Reader

READERS = (Reader("java", ("*.java",), f"{__name__}:read", "java"),)
read = Java.read
