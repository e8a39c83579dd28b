"""What an item's attributes and doc comments say."""

import re
from collections.abc import Iterator, Sequence

from tree_sitter import Node

TEST = re.compile(r"(?:\w+::)*(?:\w*test|test_case|bench|quickcheck)\b|cfg\((?:all\()?test\b")
PATH = re.compile(r'path\s*=\s*"([^"]*)"')
DERIVE = re.compile(r"(?:^|^cfg_attr\(.*)derive\(([^)]*)\)")
CFG_TOKEN = re.compile(r'\w+(?:\s*=\s*"[^"]*")?\(?|\)')
TRUE_SETTING = re.compile(
    r"unix|test|debug_assertions|true|(?:feature|target_has_atomic)=.*"
    r'|\w+="(?:linux|unix|gnu|x86_64|64|little|unwind)"'
)


def preamble(node: Node) -> list[Node]:
    """The attributes and comments right above an item, in source order."""
    found = []
    above = node.prev_sibling
    while above and above.type in ("attribute_item", "line_comment", "block_comment"):
        found.append(above)
        above = above.prev_sibling
    return found[::-1]


def is_test(attributes: Sequence[str]) -> bool:
    return any(map(TEST.match, attributes))


def module_path(attributes: Sequence[str]) -> str | None:
    return next((match[1] for match in map(PATH.match, attributes) if match), None)


def derived(attributes: Sequence[str]) -> list[str]:
    lists = (match[1] for match in map(DERIVE.search, attributes) if match)
    return [name.strip() for names in lists for name in names.split(",") if name.strip()]


def is_configured_out(attributes: Sequence[str]) -> bool:
    """Whether a test build for 64-bit Linux, with all features on, leaves the item out."""
    conditions = (text.removeprefix("cfg(") for text in attributes if text.startswith("cfg("))
    return not all(all(_outcomes(iter(CFG_TOKEN.findall(text)))) for text in conditions)


def _outcomes(tokens: Iterator[str]) -> list[bool]:
    """Whether each condition holds, up to the closing parenthesis."""
    outcomes = []
    while (token := next(tokens, ")")) != ")":
        if token.endswith("("):
            inner = _outcomes(tokens)
            outcomes.append({"any(": any(inner), "not(": not all(inner)}.get(token, all(inner)))
        else:
            outcomes.append(bool(TRUE_SETTING.fullmatch(token.replace(" ", ""))))
    return outcomes
