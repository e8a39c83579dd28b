"""Secrets that are known by their own shape, or by that of the text around them."""

import re
from functools import partial
from re import Match

from codekb_extract.api.masking.secrets.rule import PASSWORD, Rule, Stretch
from codekb_extract.api.masking.secrets.values import Grade, grade, is_random

TOKEN, IN_URL = "access token", "password in a URL"
TOKEN_PREFIXES = rb"|".join(
    [
        rb"gh[pousr]_|github_pat_|gl(?:pat|dt|rt|ptt|cbt|soat)-|ATATT|ATBB",  # code hosts
        rb"npm_|pypi-AgE|rubygems_|dckr_pat_|hf_|AKCp",  # package registries
        rb"AKIA|ASIA|AIza|ya29\.|GOCSPX-|LTAI|do[opr]_v1_|dapi|sbp_|sb_secret_|nfp_",  # clouds
        rb"hv[sbr]\.|dp\.(?:pt|st)\.|pul-|tskey-|pscale_(?:tkn|pw)_|AGE-SECRET-KEY-",
        rb"[sr]k_(?:live|test|prod)_|whsec_|sq0(?:atp|csp)-|shp(?:at|ca|pa|ss)_",  # payments
        rb"xox[abeprs]-|xapp-|SG\.|xkeysib-|\d{8,10}:AA",  # messages
        rb"sk-|gsk_|r8_|xai-|pplx-",  # language models
        rb"gl(?:sa|c)_|sntry[su]_|sq[apu]_|NRAK-|PMAK-|lin_api_|ntn_|figd_",  # other services
    ]
)
WEBHOOKS = (
    rb"hooks\.slack\.com/(?:services|workflows|triggers)/|discord(?:app)?\.com/api/webhooks/"
    rb"|webhook\.office\.com/webhookb2/|api\.telegram\.org/bot"
)
# A password in a command, a statement or a file of logins.
COMMANDS = (
    rb"""(?:curl|wget|http) (?:.*? )??(?:-u|--user|--auth)[ =]?["']?[^\s:]*:([^\s"']+)""",
    rb"""(?:mysql|mariadb)\w* (?:.*? )??-p["']?([^\s"'`]+)""",
    rb"""(?:(?:sshpass|(?:docker|podman|az|oc) login)(?: .*?)?? -p|redis-cli(?: .*?)?? -a"""
    rb"""|--requirepass) ["']?([^\s"'`\\]+)""",
    rb"""(?i:identified (?:with \w+ )?by) ["']([^"'\n]+)""",
    rb"""echo ["']?\w+:([^\s"']+)["']? *\| *(?:sudo )?chpasswd""",
    rb"""(?m)(?:^[ \t]*|machine \S+ )login \S+\s+password (\S+)$""",
    rb"""(?m)^(?:requirepass|masterauth) (\S+)""",
    rb"""(?m)^[\w.*-]+:(?:543\d|\*):[\w*-]+:[\w*-]+:(\S+)$""",
)
# A call whose last argument is a password.
LOGINS = (
    rb"""(?:BasicAuth|DigestAuth|NetworkCredential|PasswordAuthentication|PasswordCredentials"""
    rb"""|getConnection|basic_auth|\.login|auth ?= ?)\((?:[^(),\n]*, ?){1,2}["']([^"'\n]+)["']\)"""
)


def _group(least: Grade, match: Match[bytes], _: bool) -> list[Stretch]:
    return [match.span(1)] if grade(match[1]) >= least else []


def _token(match: Match[bytes], _: bool) -> list[Stretch]:
    """The prefix stays, to say whose token it was."""
    body = match[1]
    is_aws_id = re.fullmatch(rb"A[KS]IA[A-Z2-7]{16}", match[0])
    has_long_word = re.search(rb"[A-Za-z\d]{12}", body)
    is_real = is_aws_id or (has_long_word and is_random(re.sub(rb"[_.-]", b"", body)))
    return [match.span(1)] if is_real and b"EXAMPLE" not in body else []


def _password_in_url(match: Match[bytes], _: bool) -> list[Stretch]:
    user, password = match[1], match[2] or b""
    found = [match.span(1)] if grade(user) == Grade.RANDOM else []
    is_port = re.match(rb"\d*[/?#,;]", password)
    is_secret = not is_port and grade(password) not in (Grade.HARMLESS, Grade.DUMMY)
    return [*found, match.span(2)] if is_secret else found


RULES = [
    Rule(TOKEN, rb"\b(?:%s)([\w.-]{15,}[\w-])" % TOKEN_PREFIXES, _token),
    Rule(TOKEN, rb"(?:%s)([\w/@:-]{20,})" % WEBHOOKS, _token),
    Rule(TOKEN, rb"\beyJ[\w-]{8,}\.(ey[\w-]{8,}\.[\w-]{10,})", _token),
    Rule(TOKEN, rb"(?i)\bbearer ([\w.~+/=-]{12,})", partial(_group, Grade.MIXED)),
    Rule(
        TOKEN,
        rb"""(?i)authorization[\\"':=,\] ]+(?:basic|bearer|token|apikey) ([\w.~+/=-]{8,})""",
        partial(_group, Grade.WORD),
    ),
    Rule(
        IN_URL,
        rb"""://([^\s:/@"'`]*)(?::([^\s"'`]*?))?@[\w.\[${%-]+(?:[^\w.@-]|$)""",
        _password_in_url,
    ),
    Rule(IN_URL, rb"""\w:([^\s"'`:/]+)@(?:tcp|unix)\(""", partial(_group, Grade.WORD)),
    Rule(IN_URL, rb"jdbc:oracle:\w+:\w+/([^\s@]+)@", partial(_group, Grade.WORD)),
    Rule(IN_URL, rb"[?&;]sig=([\w%+/=]{20,})", partial(_group, Grade.MIXED)),
    Rule(
        "password hash",
        rb"(?:\$(?:2[aby]|apr1|[156y]|argon2i?d?|pbkdf2[\w-]*|scrypt)\$|pbkdf2_sha\d+\$|\{SSHA\})"
        rb"([\w./+=$,]{22,})",
        partial(_group, Grade.RANDOM),
    ),
    *(Rule(PASSWORD, command, partial(_group, Grade.WORD)) for command in COMMANDS),
    Rule(
        PASSWORD,
        rb"""\s-[\w-]*(?:password|passwd|storepass|keypass|token|secret|api-?key)"""
        rb""" ["']?([^\s"'`\\]+)""",
        partial(_group, Grade.MIXED),
    ),
    Rule(PASSWORD, LOGINS, partial(_group, Grade.WORD)),
    Rule(PASSWORD, rb'"auth": ?"([\w+/]{12,}=*)"', partial(_group, Grade.MIXED)),
]
