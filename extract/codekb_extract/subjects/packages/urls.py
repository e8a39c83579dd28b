"""Addresses of repositories and packages, made safe to store."""

import re

USER_INFO = re.compile(r"(?<=://)[^/\s]*@")
QUERY = re.compile(r"(://[^?\s]*)\?[^#\s]*")
SCP_STYLE = re.compile(r"(?:[^/\s]*@)?(?P<host>[\w.-]{2,}):(?!//)/?(?P<path>[^\\\s]+)")
PLACE_WITHIN = re.compile(r"(://[^/]+/[^/]+/.+?)(/-)?/(tree|blob)/.*")
SHORTHAND_HOSTS = {"github": "github.com", "gitlab": "gitlab.com", "bitbucket": "bitbucket.org"}


def without_credentials(text: str) -> str:
    """`text` with no user, password or query string in any URL that it holds."""
    return QUERY.sub(r"\1", USER_INFO.sub("", text))


def repository_url(address: str | None) -> str | None:
    """One spelling for a remote, whether given for git, SSH, npm or Maven."""
    if not address or not address.strip():
        return None
    url = re.sub(r"^(scm:\w+:|git\+)", "", without_credentials(address.strip()))
    if "://" not in url and (scp := SCP_STYLE.fullmatch(url)):
        url = f"https://{SHORTHAND_HOSTS.get(scp['host'], scp['host'])}/{scp['path']}"
    url = re.sub(r"^(?:ssh|git)://([^/:]+)(?::\d*)?/?", r"https://\1/", url)
    url = PLACE_WITHIN.sub(r"\1", url.removeprefix("file://").partition("#")[0])
    return url.rstrip("/").removesuffix(".git").rstrip("/")
