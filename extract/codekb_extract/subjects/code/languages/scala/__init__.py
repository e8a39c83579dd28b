"""Scala. It is of Java's family, so that the two call each other."""

from codekb_extract.api.reader import Reader

READERS = (Reader("scala", ("*.scala",), f"{__name__}.language:Scala.read", "scala"),)
BORROWED_STUBS = ("java",)
