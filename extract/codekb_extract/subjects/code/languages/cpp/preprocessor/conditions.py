"""The value of an `#if` condition in the default build: GCC on 64-bit Linux, with no options."""

import operator
import re
from collections.abc import Callable, Mapping

PREDEFINED = {
    **dict.fromkeys(("__linux__", "__unix__", "__x86_64__", "__LP64__", "__STDC__", "true"), 1),
    "__GNUC__": 12,
}
PREDEFINED_IN_C = {**PREDEFINED, "__STDC_VERSION__": 201710}
PREDEFINED_IN_CPP = {**PREDEFINED, "__cplusplus": 201703}
TOKEN = re.compile(r"\w+|&&|\|\||[!=<>]=|\S")
NUMBER = re.compile(r"0[xX][0-9a-fA-F]{1,16}|\d{1,20}")
MAX_TOKENS = 400
OPERATORS: tuple[dict[str, Callable[[int, int], int]], ...] = (
    {"||": lambda left, right: left or right},
    {"&&": lambda left, right: left and right},
    {"==": operator.eq, "!=": operator.ne},
    {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge},
    {"+": operator.add, "-": operator.sub},
    {"*": operator.mul, "&": operator.and_},
)
"""From the loosest to the tightest."""


def value_of(condition: str, defined: Mapping[str, int]) -> int:
    return _operation(TOKEN.findall(condition)[:MAX_TOKENS][::-1], defined, 0)


def _operation(tokens: list[str], defined: Mapping[str, int], level: int) -> int:
    """The tokens come last first, and are used up."""
    if level == len(OPERATORS):
        return _operand(tokens, defined)
    value = _operation(tokens, defined, level + 1)
    while tokens and tokens[-1] in OPERATORS[level]:
        apply = OPERATORS[level][tokens.pop()]
        value = int(apply(value, _operation(tokens, defined, level + 1)))
    return value


def _operand(tokens: list[str], defined: Mapping[str, int]) -> int:
    token = tokens.pop() if tokens else ""
    if token == "!":
        return not _operand(tokens, defined)
    if token == "(":
        value = _operation(tokens, defined, 0)
        del tokens[-1:]
        return value
    if number := NUMBER.match(token):
        return int(number[0], 16 if number[0][:2].lower() == "0x" else 10)
    arguments = []
    if tokens and tokens[-1] == "(":
        while tokens and tokens[-1] != ")":
            arguments.append(tokens.pop())
        del tokens[-1:]
    elif tokens and token == "defined":
        arguments.append(tokens.pop())
    if token == "defined":
        return any(name in defined for name in arguments)
    return 0 if arguments else defined.get(token, 0)
