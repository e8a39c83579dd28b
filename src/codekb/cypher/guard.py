"""Refuse Cypher that could reach a file. Even on a read-only database, `LOAD` and `COPY` do."""

import re

from codekb.errors import InputError

QUOTED = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|`[^`]*`|//[^\r\n]*""", re.S)
READING_START = re.compile(r"\s*(MATCH|OPTIONAL|UNWIND|WITH|RETURN)\b", re.I)
# A block comment is refused since the engine may end it elsewhere than a reader would.
REFUSED = re.compile(r"(?<![a-z_])(LOAD|CALL)(?![a-z0-9_])|/\*|;(?!\s*$)", re.I | re.A)


def check_query(query: str) -> None:
    bare = QUOTED.sub(" ", query)
    if not READING_START.match(bare):
        raise InputError("a Cypher query must start with MATCH, OPTIONAL, UNWIND, WITH or RETURN")
    if refused := REFUSED.search(bare):
        raise InputError(
            f"{refused[0]} is not allowed: give one statement that only reads the graph, "
            "and put a name such as `call` in backticks"
        )
