"""How much a name says that its value is a secret."""

import re
from functools import lru_cache

from codekb_extract.api.masking.secrets.values import Grade

KEY = (
    rb"(?:api|access|secret|private|signing|encryption|master|license|account|shared|auth|app)"
    rb"[_.-]?key"
)
STRONG_WORDS = rb"pass(?:w(?:or)?d|phrase|code)?|pwd?|psk|secret|token|" + KEY
WEAK_WORDS = rb"key|auth|cred|salt|pepper|hmac|cookie|session|dsn"

ENDING = rb"(?:_(?:prod|production|live|dev|test|staging|old|new|base|b64|base64|value))?_?\d*$"
PASSWORD = re.compile(
    rb"(?:passw(?:or)?d|passphrase|secret|(?:db|database|sql|root|admin|user|smtp|mail|ftp|bind|auth|redis|proxy)"
    rb"_?p(?:ass|wd?)|(?:api|secret|private|signing|encryption|master)_?key"
    rb"|(?:api|auth|access|bot|refresh)_?token)" + ENDING
)
SHORT_FOR_PASSWORD = re.compile(rb"(?:^|_)(?:pass|pwd|pw|psk|passcode)$")
TOKEN = re.compile(rb"(?:token|%s)%s" % (KEY, ENDING))
CREDENTIAL = re.compile(
    rb"passw|secret|token|(?:key|cred(?:ential)?|salt|pepper|hmac|cookie|dsn)s?(?![a-z])"
    rb"|(?<![a-z])(?:o?auth|authorization|pass|pwd?|session)(?![a-z])"
)
NO_SECRET = re.compile(
    rb"(?<![a-z])(?:public|pub|publishable|site|cache|foreign|primary|sort|idempotency)_?key"
    rb"|_(?:url|uri|path|file|name|fingerprint|regex|re|pattern|chars|format|algorithm|client_id|secrets_id)$"
    rb"|^accesskey$"
)
WORD_BREAK = re.compile(rb"(?<=[a-z\d])(?=[A-Z])|[.-]")


@lru_cache(maxsize=4096)
def least_secret_grade(name: bytes, is_code: bool) -> Grade | None:
    """The grade from which a value of this name is a secret. None where the name says nothing."""
    name = WORD_BREAK.sub(b"_", name).lower()
    if NO_SECRET.search(name):
        return None
    if PASSWORD.search(name):
        return Grade.WORD if is_code else Grade.NAME
    if SHORT_FOR_PASSWORD.search(name):
        return Grade.MIXED if is_code else Grade.WORD
    if TOKEN.search(name):
        return Grade.MIXED
    return Grade.RANDOM if CREDENTIAL.search(name) else None
