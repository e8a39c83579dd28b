"""Which files have their text stored."""

import re
from collections.abc import Sequence

from codekb_extract.readers import Reader, all_readers, readers_for

PLAIN_TEXT = "text"
"""Stands in for a reader where a file has none and its text is still worth storing."""

SECRET_NAMES = re.compile(
    r"(\.env(\.(?!example$|sample$|template$|dist$)[^/]*)?|\.envrc|[^/]*\.env"
    r"|id_(rsa|dsa|ecdsa|ed25519)[^/]*|[^/]*\.(pem|key|p8|p12|pfx|ppk|jks|keystore|tfvars|tfstate)"
    r"|[._](netrc|pgpass|htpasswd|npmrc|pypirc|git-credentials|dockercfg)"
    r"|(credentials|secrets?)(\.(json|ya?ml|toml|ini|cfg|txt))?|odoo(rc|\.conf)|\.odoorc)$"
)
PRIVATE_KEY = re.compile(
    rb"-----BEGIN [A-Z ]*PRIVATE KEY( BLOCK)?-----"
    rb"(\s|\\[rn]|[\w-]+: [^\n]*\n){1,8}[A-Za-z0-9+/]{20}"
)
# Translations, lock files, drawings and source maps would drown the code in every search.
BULK_NAMES = re.compile(
    r"\.(po|pot|xlf|xliff|svg|map|lock|eps|graffle"
    r"|png|jpe?g|gif|webp|ico|mo|woff2?|ttf|otf|eot|mp[34]|zip|gz|jar|dll|so|exe|pyc)$"
    r"|^(package-lock\.json|pnpm-lock\.yaml|go\.sum)$|\.min\.css$"
)


def reading_of(path: str) -> tuple[str, ...]:
    """The readers that a file gets; none where nothing of its content is kept."""
    name = path.rpartition("/")[2].lower()
    readers = readers_for(path)
    if SECRET_NAMES.match(name) and not any(map(_reads_code, readers)):
        return ()
    return readers or (() if BULK_NAMES.search(name) else (PLAIN_TEXT,))


def _reads_code(reader: str) -> bool:
    return all_readers()[reader].function.startswith("codekb_extract.code.")


def readers_among(names: Sequence[str]) -> list[Reader]:
    return [all_readers()[name] for name in names if name != PLAIN_TEXT]


def size_limit(readers: Sequence[Reader], max_file_bytes: int) -> int:
    """A PDF is mostly fonts and pictures, so it may be ten times as large as a text."""
    return max_file_bytes * (10 if any(reader.binary for reader in readers) else 1)


def language_of(readers: Sequence[Reader]) -> str | None:
    return next((reader.language for reader in readers if reader.language), None)


def holds_private_key(text: bytes) -> bool:
    return b"PRIVATE KEY" in text and PRIVATE_KEY.search(text) is not None
