"""Connect to PostgreSQL, directly or through a pooler, and never repeat the password."""

import re
from typing import Any
from urllib.parse import unquote

import psycopg

from codekb.errors import InputError

# Supabase, Vercel and Prisma put these into a pooler's URL for other clients. Any other unknown
# parameter stays an error, since it may be a misspelt sslmode.
FOREIGN_PARAMETER = re.compile(
    r"(?<=[?&])(?:supa|workaround|pgbouncer|connection_limit|pool_timeout|socket_timeout"
    r"|statement_cache_size|uselibpqcompat|schema(?==public\b))=[^&@]*(?:&|$)",
    re.I,
)


def connect(url: str) -> psycopg.Connection[Any]:
    url = FOREIGN_PARAMETER.sub("", url).rstrip("?&") if "://" in url else url
    try:
        options = psycopg.conninfo.conninfo_to_dict(url)
    except psycopg.Error as error:
        # libpq's own message quotes the text that it stumbled on, which may be the password.
        unknown = re.search(r'invalid URI query parameter: "(\w+)"', str(error))
        if unknown and f"{unknown[1]}=" in url.rpartition("@")[2] and "password=" not in url:
            raise InputError(f"PostgreSQL knows no URL parameter {unknown[1]}") from None
        raise InputError("that is no PostgreSQL URL; percent-encode its password") from None
    if "@" in str(options.get("host")) or "@" in str(options.get("dbname")):
        raise InputError("the URL has an @ or a / in its password; percent-encode it")
    timeout: Any = {"connect_timeout": options.get("connect_timeout", 20)}
    # A pooler hands each transaction another backend, which knows no prepared statement.
    return psycopg.connect(url, autocommit=True, prepare_threshold=None, **timeout)


def without_passwords(message: str, url: str) -> str:
    found = re.findall(r"://[^:/@]*:(.+)@|password\s*=\s*'?([^\s&']+)", url)
    for password in filter(None, (text for groups in found for text in groups)):
        message = message.replace(password, "***").replace(unquote(password), "***")
    return " ".join(message.split())
