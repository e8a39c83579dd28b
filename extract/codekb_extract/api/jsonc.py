"""JSON with comments and trailing commas, as editors and some package managers take it."""

import json
import re
from typing import Any

STRING = r'("(?>(?:[^"\\\n]|\\.)*)")'
COMMENT = re.compile(STRING + r"|//[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
TRAILING_COMMA = re.compile(STRING + r"|,(?=\s*[]}])")


def loads(text: str) -> Any:
    """Every line stays where it was, so that a `json.JSONDecodeError` names the right one."""
    text = COMMENT.sub(lambda found: found[1] or "\n" * found[0].count("\n"), text)
    return json.loads(TRAILING_COMMA.sub(r"\1", text))
