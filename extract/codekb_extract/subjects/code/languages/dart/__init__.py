"""Dart."""

from codekb_extract.api.reader import Reader

READERS = (Reader("dart", ("*.dart",), f"{__name__}.language:Dart.read", "dart"),)
