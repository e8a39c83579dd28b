"""Which files have their text stored."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from importlib.util import find_spec

from codekb_extract.api.reader import Reader
from codekb_extract.engine.registry import all_readers, readers_for
from codekb_extract.engine.shebangs import readers_of_script

PLAIN_TEXT = "text"
"""Stands in for a reader where a file has none and its text is still worth storing."""
PLAIN_CODE = "code"
"""Marks a program whose calls no reader binds. A word with no quotes is a name there too."""
MAYBE_PASSWORD = "password"
"""Marks a file that is a secret if it holds one word, as Docker's `db_password.txt` does."""
NO_GRAMMAR = "no_grammar"
"""Stands in for a reader whose optional grammar is not installed."""
NEEDS_EXTRA = "only its text was read; for its symbols, run pip install 'codekb[languages]'"
MARKS = (PLAIN_TEXT, PLAIN_CODE, MAYBE_PASSWORD, NO_GRAMMAR)
CODE_NAMES = re.compile(
    r"\.(c|cc|cpp|cxx|h|hh|hpp|m|mm|rb|rake|php|kt|kts|scala|groovy|gradle|swift|dart|lua|p[lm]"
    r"|exs?|erl|clj|hs|ml|fs|vb|r|jl|zig|vue|svelte|ps1|sql)$"
)
# Every value in these is likely to be a secret, whatever its name and shape.
SECRET_NAMES = re.compile(
    r"(?!.*[._-](example|sample|template|dist)(\.\w+)?$)"
    r"(\.env([._-].*)?|\.envrc|.*\.env|id_(rsa|dsa|ecdsa|ed25519).*"
    r"|.*\.(pem|key|p8|p12|pfx|ppk|jks|keystore|tfvars(\.json)?|tfstate(\.backup)?)"
    r"|[._](netrc|pgpass|htpasswd|npmrc|pypirc|git-credentials|dockercfg)|odoo(rc|\.conf)|\.odoorc"
    r"|\.?(credentials|secrets?)((\.[\w-]+)?\.(json|ya?ml|toml|ini|cfg|txt))?)$"
)
PASSWORD_NAMES = re.compile(r"\.?[\w-]*(pass|pwd|secret|token|key)[\w-]*(\.txt)?$")
# Translations, lock files, drawings and source maps would drown the code in every search.
BULK_NAMES = re.compile(
    r"\.(po|pot|xlf|xliff|svg|map|lock|eps|graffle"
    r"|png|jpe?g|gif|webp|ico|mo|woff2?|ttf|otf|eot|mp[34]|zip|gz|jar|dll|so|exe|pyc)$"
    r"|^(package-lock\.json|pnpm-lock\.yaml|go\.sum)$|\.min\.css$"
)


@cache
def reading_of(path: str) -> tuple[str, ...]:
    """The readers that a file gets; none where nothing of its content is kept."""
    name = path.rpartition("/")[2].lower()
    if is_file_of_secrets(path):
        return ()
    readers = readers_for(path)
    if CODE_NAMES.search(name) and not any(map(_reads_code, readers)):
        return (*readers, PLAIN_CODE)
    if PASSWORD_NAMES.match(name):
        return (*readers, MAYBE_PASSWORD)
    return readers or (() if BULK_NAMES.search(name) else (PLAIN_TEXT,))


def reading_with(path: str, load_start: Callable[[], bytes]) -> tuple[str, ...]:
    """The same, with a look at the first line of a file whose name says nothing."""
    names = reading_of(path)
    if names and names[0] in MARKS and "." not in path.rpartition("/")[2]:
        names = readers_of_script(load_start()) or names
    return _installed(names)


@cache
def _installed(names: tuple[str, ...]) -> tuple[str, ...]:
    """Puts marks in the place of each reader that lacks its grammar."""
    for reader in readers_among(names):
        if reader.optional_grammar and not find_spec(reader.optional_grammar):
            marks = (NO_GRAMMAR, PLAIN_CODE) if reader.is_code else (NO_GRAMMAR,)
            names = (*(name for name in names if name != reader.name), *marks)
    return names


@cache
def is_file_of_secrets(path: str) -> bool:
    is_named_so = SECRET_NAMES.match(path.rpartition("/")[2].lower())
    return bool(is_named_so) and not any(map(_reads_code, readers_for(path)))


def is_code(names: Sequence[str]) -> bool:
    return PLAIN_CODE in names or any(reader.is_code for reader in readers_among(names))


def _reads_code(reader: str) -> bool:
    return all_readers()[reader].is_code


def readers_among(names: Sequence[str]) -> list[Reader]:
    return [all_readers()[name] for name in names if name not in MARKS]


def size_limit(readers: Sequence[Reader], max_file_bytes: int) -> int:
    """A PDF is mostly fonts and pictures, so it may be ten times as large as a text."""
    return max_file_bytes * (10 if any(reader.binary for reader in readers) else 1)


def language_of(readers: Sequence[Reader]) -> str | None:
    return next((reader.language for reader in readers if reader.language), None)
