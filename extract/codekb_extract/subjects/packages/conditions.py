"""MSBuild conditions, flattened so that SQL can test them once it knows the properties."""

import re
from itertools import product

from codekb_extract.subjects.packages.tables import ALWAYS, NEVER, Comparison, Condition

TOKEN = re.compile(
    r"""(?x)
    \$\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)
    | '(?:\$\((?:[^()]|\([^()]*\))*\)|[^'])*'
    | [=!<>]= | [\w.]+ | \S"""
)
STRING_METHOD = re.compile(
    r"\$\((\w+)\.(contains|startswith|endswith)\(\s*['`\"]?([^'`\"]*)['`\"]?\s*\)\)", re.I
)
MAX_ALTERNATIVES = 64


def parse_condition(conditions: tuple[str, ...], undecided: Condition = NEVER) -> Condition:
    """All of `conditions` together. `undecided` stands in for what only a build could answer.

    A file is taken to exist, since a path that names no indexed file comes to nothing anyway.
    """
    result = ALWAYS
    for condition in filter(str.strip, conditions):
        try:
            result = _both(result, _Parser(condition, undecided).either(expected=True))
        except (IndexError, RecursionError):
            result = _both(result, undecided)
    return result


def _both(first: Condition, second: Condition) -> Condition:
    return [(*one, *other) for one, other in product(first, second)][:MAX_ALTERNATIVES]


class _Parser:
    """Recursive descent. `expected` carries a negation inwards, by De Morgan's laws."""

    def __init__(self, condition: str, undecided: Condition) -> None:
        self._undecided = undecided
        self._tokens = TOKEN.findall(condition)[::-1]

    def either(self, expected: bool) -> Condition:
        result = self._all(expected)
        while self._accept("or"):
            other = self._all(expected)
            result = (*result, *other) if expected else _both(result, other)
        return result

    def _all(self, expected: bool) -> Condition:
        result = self._term(expected)
        while self._accept("and"):
            other = self._term(expected)
            result = _both(result, other) if expected else (*result, *other)
        return result

    def _term(self, expected: bool) -> Condition:
        if self._accept("!"):
            return self._term(not expected)
        if self._accept("("):
            inner = self.either(expected)
            self._accept(")")
            return inner
        subject = self._value()
        if self._accept("("):
            while self._tokens.pop() != ")":
                pass
            return ALWAYS if expected else NEVER
        operator = self._accept("==", "!=", "<", ">", "<=", ">=")
        operand = self._value() if operator else "true"
        if operator not in (None, "==", "!="):
            return self._undecided
        expected = expected != (operator == "!=")
        if method := STRING_METHOD.fullmatch(subject):
            expected = expected == (operand.lower() == "true")
            return [[Comparison(f"$({method[1]})", method[2].lower(), method[3], expected)]]
        if re.search(r"\$\((?![\w-]+\))", subject + operand):
            return self._undecided
        return [[Comparison(subject, "equals", operand, expected)]]

    def _accept(self, *tokens: str) -> str | None:
        return self._tokens.pop() if self._tokens and self._tokens[-1].lower() in tokens else None

    def _value(self) -> str:
        token: str = self._tokens.pop()
        return token[1:-1] if token.startswith("'") else token
