"""Build constraints. Where files of several builds declare one name, a plain build's is meant."""

import re

SET_TAGS = re.compile(r"linux|unix|amd64|gc|cgo|go1\.\d+")
REDUCTIONS = (
    (r"!0", "1"),
    (r"!1", "0"),
    (r"\(([01])\)", r"\1"),
    (r"(?<!!)1&&([01])", r"\1"),
    (r"(?<!!)0&&[01]", "0"),
    (r"(?<![!&])0\|\|([01])(?!&)", r"\1"),
    (r"(?<![!&])1\|\|[01](?!&)", "1"),
)


def unmet_constraint(header: str) -> str | None:
    """The `//go:build` line above a package clause, if Linux with no tags does not meet it."""
    found = re.search(r"(?m)^//go:build (.{1,500})", header)
    if not found:
        return None
    rest = re.sub(r"[\w.]+", lambda tag: "1" if SET_TAGS.fullmatch(tag[0]) else "0", found[1])
    rest, before = "".join(rest.split()), ""
    while rest != before:
        before = rest
        for pattern, result in REDUCTIONS:
            rest = re.sub(pattern, result, rest)
    return found[1].strip() if rest == "0" else None
