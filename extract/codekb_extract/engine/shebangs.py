"""The readers of a script that has no extension, by the program that its first line names."""

import re
from fnmatch import fnmatchcase

from codekb_extract.engine.registry import all_readers

SHEBANG_BYTES = 200
SHEBANG = re.compile(rb"#![ \t]*(?:\S*/env(?:[ \t]+(?:-\S+|\w+=\S*))*[ \t]+)?(?:\S*/)?([\w.-]+)")


def readers_of_script(start: bytes) -> tuple[str, ...]:
    shebang = SHEBANG.match(start[:SHEBANG_BYTES])
    program = shebang[1].decode() if shebang else ""
    return tuple(
        reader.name
        for reader in all_readers().values()
        if any(fnmatchcase(program, pattern) for pattern in reader.interpreters)
    )
