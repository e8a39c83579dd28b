"""What an item's attributes and doc comments say."""

import re
from collections.abc import Iterator, Sequence

from tree_sitter import Node

from codekb_extract.subjects.code.descriptions import one_line

NEVER, SOMETIMES, ALWAYS = range(3)
OTHER_PLATFORM = 16

TEST = re.compile(r"(?:\w+::)*(?:\w*test|test_case|bench|quickcheck)\b|cfg\((?:all\()?test\b")
PATH = re.compile(r'path\s*=\s*"([^"]*)"')
DERIVE = re.compile(r"(?:^|^cfg_attr\(.*)derive\(([^)]*)\)")
CFG_TOKEN = re.compile(r'\w+(?:\s*=\s*"[^"]*")?\(?|\)')
TRUE_SETTING = re.compile(
    r"unix|test|debug_assertions|true|target_has_atomic=.*"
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


def written(above: list[Node], data: bytes) -> list[str]:
    """The attributes in a preamble, without their brackets."""
    marked = (node for node in above if node.type == "attribute_item")
    return [
        one_line(data[n.start_byte + 2 : n.end_byte - 1].decode(errors="replace")) for n in marked
    ]


def is_test(attributes: Sequence[str]) -> bool:
    return any(map(TEST.match, attributes))


def module_path(attributes: Sequence[str]) -> str | None:
    return next((match[1] for match in map(PATH.match, attributes) if match), None)


def derived(attributes: Sequence[str]) -> list[str]:
    lists = (match[1] for match in map(DERIVE.search, attributes) if match)
    return [name.strip() for names in lists for name in names.split(",") if name.strip()]


def conditions(attributes: Sequence[str]) -> list[str]:
    return [text.removeprefix("cfg(") for text in attributes if text.startswith("cfg(")]


def preference(attributes: Sequence[str]) -> int:
    """What no test build for 64-bit Linux has, whatever its features, yields to its twin."""
    outcomes = (_outcomes(iter(CFG_TOKEN.findall(text))) for text in conditions(attributes))
    return OTHER_PLATFORM if any(NEVER in outcome for outcome in outcomes) else 0


def _outcomes(tokens: Iterator[str]) -> list[int]:
    """Whether each condition holds, up to the closing parenthesis."""
    outcomes = []
    while (token := next(tokens, ")")) != ")":
        if token == "any(":
            outcomes.append(max(_outcomes(tokens), default=NEVER))
        elif token.endswith("("):
            outcome = min(_outcomes(tokens), default=ALWAYS)
            outcomes.append(ALWAYS - outcome if token == "not(" else outcome)
        elif token.startswith("feature"):
            outcomes.append(SOMETIMES)
        else:
            outcomes.append(ALWAYS if TRUE_SETTING.fullmatch(token.replace(" ", "")) else NEVER)
    return outcomes
