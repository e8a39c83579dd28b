"""Sphinx's roles, which reStructuredText and MyST Markdown both use."""

import re

from codekb_extract.subjects.documents.outline import Outline

EXPLICIT_TARGET = re.compile(r"(?<!\\)<([^<>]+)>$")
LABEL_ROLES = frozenset({"ref", "numref"})
CODE_ROLES = frozenset(
    """any attr class code const data deco enum exc func function interface literal macro member
    meth method obj struct trait type var""".split()  # noqa: SIM905
)
TEXT_ROLES = frozenset(
    """abbr command dfn download emphasis file guilabel kbd math menuselection mimetype mod pep
    program rfc samp strong sub sup term""".split()  # noqa: SIM905
)


def split_target(text: str) -> tuple[str, str]:
    """The title and the target of `title <target>`. Plain text is both."""
    match = EXPLICIT_TARGET.search(text) if text.endswith(">") else None
    return (text[: match.start()].rstrip() or match[1], match[1]) if match else (text, text)


def label_name(text: str) -> str:
    return " ".join(text.lower().split())


def add_role(outline: Outline, at: int, role: str, text: str) -> None:
    role = role.rpartition(":")[2]
    target = split_target(text)[1]
    if role in LABEL_ROLES:
        outline.reference(at, "label", label_name(target))
    elif role == "doc":
        outline.reference(at, "doc", target)
    elif role in CODE_ROLES:
        # The leading dot marks it as a name, even where it is one plain word.
        outline.mention(at, "." + target.lstrip("~!."))
    elif role not in TEXT_ROLES:
        # A project's own role, like `:envvar:`, points at the directive of the same name.
        outline.reference(at, "label", label_name(f"{role}:{target}"))
