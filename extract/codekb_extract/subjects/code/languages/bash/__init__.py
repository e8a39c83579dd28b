"""Bash, and the shells that are written like it."""

from codekb_extract.api.reader import Reader

FILES = ("*.sh", "*.bash", "*.ksh")
SHELLS = ("bash", "sh", "dash", "ksh", "ash")
READERS = (Reader("bash", FILES, f"{__name__}.language:Bash.read", "shell", interpreters=SHELLS),)
HAS_BARE_STRINGS = True
