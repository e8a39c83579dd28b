"""How much a value looks like a secret, whatever its name."""

import re
from enum import IntEnum


class Grade(IntEnum):
    HARMLESS = 0
    """A reference, a placeholder, a path, a version or a sentence."""
    NAME = 1
    """The name of something that holds a secret, such as `new_password`."""
    DUMMY = 2
    """What tests take for a password, such as `secret` or `admin`."""
    WORD = 3
    MIXED = 4
    """It has digits or signs, as `hunter2` does."""
    RANDOM = 5


SEGMENT = re.compile(rb"[^\s_./:,-]{8,}")
PIECE = re.compile(rb"[A-Z]?[a-z]{3,}|A[st]|By|I[dns]|O[fnr]|To|[a-z]+|[A-Z]+|\d+|[!@#$%^&*]+")
DIGITS = re.compile(rb"\d+")
TEMPLATE = re.compile(
    rb"[$#]\{|\{\{|\{%|<[%?]|://|\\[ux][0-9a-fA-F]{2}|(?i:x{6})|\(\?|\[\^|\[a-z|\\[dsw]"
)
PLACEHOLDER = re.compile(
    rb"""
      \$\( | \{[\w.\[\]'"():!]*\} | %\( | %\d*[sdvqrx]\b | %\w+%
    | \.\.\. | \*\*\* | \xe2\x80[\xa2\xa6]
    | \b(?:your|example|sample|dummy|fake|placeholder|redacted|insert|replace)(?:\b|_)\D*$
    | change[-_ ]?(?:me|it|this) | [-_]here$
    """,
    re.VERBOSE | re.IGNORECASE,
)
NO_LITERAL = re.compile(
    rb"""
      [$@:%&*!?] (?:[A-Z_\d]+|[A-Za-z_.:]+) %?    # a variable, a YAML alias or tag
    | <.*> | \[.*\] | \{.*\} | \(.*\) | @.*@ | __\w+__ | [xX]+ | [A-Za-z_.]+\(.*\)
    | [A-Za-z_][\w-]* (?: (?:\.|::?|->) [A-Za-z_]+ )+   # a dotted name
    | (?:~|\.{1,2}|[A-Z]:)? [/\\] [\w./\\-]* | [\w./-]+ \.[a-z]{2,4} | [a-z_-]+ (?:/[a-z_-]+)+/?
    | [\^~<>=v ]* \d+ (?:\.[\dx*]+)+ (?:[-+ ,a-z].*)? | [\^~<>=]+\d+   # a version
    | [a-z]+ (?:\.[a-z\d-]+)+ : [a-z][a-z\d.-]* : \d[\w.+-]*   # Maven's coordinates
    | [a-z_/]+ \# (?:index|show|new|create|edit|update|destroy|[a-z]*(?:_|reset|pass|token)[a-z_]*)
                                                               # the action of a route of Rails
    | (?:workspace|catalog|npm|file|link|github|env|vault|arn):.*
    | --?[a-z-]+ | [.\#][a-z][a-z_.-]* | [\W_]+
    | (?i: true|false|null|none|nil|undefined|required|optional|enabled?|disabled?|latest|default
         | string|text|bytes|bool|boolean|number|integer|object|varchar|hidden|auto|empty|unset
         | read|write|always|never|prompt|inherit|include|omit|same-origin|bearer|basic|value )
    """,
    re.VERBOSE,
)
SECRET_WORD = rb"(?:password|passwd|passphrase|pass|pwd|secret|token|key|apikey)s?"
NAME = re.compile(rb"(?i)(?:[a-z]+[_.:-]+)*?[_.:-]*%s(?:[_.:-]+[a-z]+)*\d?" % SECRET_WORD)
DUMMY = re.compile(rb"%s|test[a-z_]*|foo|bar|foobar|admin|demo|user|wrong|invalid" % SECRET_WORD)
LABEL = re.compile(
    rb"Pass(?:word|wort|ord|phrase)|Secret|Token|Senha|Wachtwoord|Heslo|Parola|Salasana|Geslo"
    rb"|Adgangskode|Lozinka|Contrasenya|Kennwort"
)
"""What a form shows, in the languages that write it in ASCII."""
WORDS = re.compile(rb"[A-Za-z_.:\x80-\xff-]+")
HUMP = re.compile(rb"(?<=[a-z])(?=[A-Z])")
PASSPHRASE = re.compile(rb"[a-z]{3,}(?: [a-z]{3,}){3,7}|(?=.*[a-z]\d)[\w!@#]+(?: [\w!@#]+){1,3}")
GRAMMAR = re.compile(rb"\b(?:the|and|for|not|your?|must|with|this|that|are|was|pass\w*|secret)\b")
LONGEST = 200
"""A longer value is judged by its start."""


def grade(value: bytes) -> Grade:
    value = value[:LONGEST].strip()
    if len(value) < 4 or TEMPLATE.search(value):
        return Grade.HARMLESS
    if b" " in value or b"\n" in value:
        is_passphrase = PASSPHRASE.fullmatch(value) and not GRAMMAR.search(value.lower())
        return Grade.WORD if is_passphrase else Grade.HARMLESS
    if is_random(value):
        return Grade.RANDOM
    if PLACEHOLDER.search(value) or NO_LITERAL.fullmatch(value) or LABEL.fullmatch(value):
        return Grade.HARMLESS
    if DUMMY.fullmatch(value):
        return Grade.DUMMY
    if NAME.fullmatch(HUMP.sub(b"_", value)):
        return Grade.NAME
    if not WORDS.fullmatch(value):
        return Grade.MIXED
    return Grade.WORD if value.isascii() else Grade.HARMLESS  # A label, in a translation.


def is_random(value: bytes) -> bool:
    """Whether it changes between capitals, small letters and digits more often than names do."""
    body = b" ".join(SEGMENT.findall(value[:LONGEST]))
    pieces = PIECE.findall(body)
    length = sum(map(len, pieces))
    numbers = len(DIGITS.findall(body))
    longest_mean = 3 if numbers else 2.5
    return length >= 15 and (length < longest_mean * len(pieces) or numbers >= max(3, length / 12))
