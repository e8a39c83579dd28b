"""Which files have their text stored."""

import re

from codekb_extract.readers import all_readers, readers_for

PLAIN_TEXT = "text"
"""Stands in for a reader where a file has none and its text is still worth storing."""

SECRET_NAMES = re.compile(
    r"(^|/)(\.env(\.(?!example$|sample$|template$|dist$)[^/]*)?|\.envrc|[^/]*\.env"
    r"|id_(rsa|dsa|ecdsa|ed25519)[^/]*|[^/]*\.(pem|key|p8|p12|pfx|ppk|jks|keystore|tfvars|tfstate)"
    r"|[._](netrc|pgpass|htpasswd|npmrc|pypirc|git-credentials|dockercfg)"
    r"|(credentials|secrets?)(\.(json|ya?ml|toml|ini|cfg|txt))?|odoo(rc|\.conf)|\.odoorc)$"
)
PRIVATE_KEY = re.compile(
    rb"-----BEGIN [A-Z ]*PRIVATE KEY( BLOCK)?-----(\s|\\[rn]|[\w-]+: [^\n]*\n){1,8}[A-Za-z0-9+/]{20}"
)
# Translations, lock files, drawings and source maps would drown the code in every search.
BULK_NAMES = re.compile(
    r"\.(po|pot|xlf|xliff|svg|map|lock|eps|graffle"
    r"|png|jpe?g|gif|webp|ico|mo|woff2?|ttf|otf|eot|mp[34]|zip|gz|jar|dll|so|exe|pyc)$"
    r"|(^|/)(package-lock\.json|pnpm-lock\.yaml|go\.sum)$|\.min\.css$"
)


def reading_of(path: str) -> tuple[str, ...]:
    """The readers that a file gets; none where nothing of its content is kept."""
    lower = path.lower()
    readers = readers_for(path)
    is_code = any(
        all_readers()[name].function.startswith("codekb_extract.code.") for name in readers
    )
    if SECRET_NAMES.search(lower) and not is_code:
        return ()
    return readers or (() if BULK_NAMES.search(lower) else (PLAIN_TEXT,))


def holds_private_key(text: bytes) -> bool:
    return b"PRIVATE KEY" in text and PRIVATE_KEY.search(text) is not None
