"""The names of what a build generates or git ignores, which an import may rightly ask for."""

import re

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.findings.tables import UnseenName

DECLARED = re.compile(
    r"\b(?:class|enum|exception|input|interface|message|object|record|service|struct|table|trait"
    r"|type|union)\s+([A-Z]\w*)|outer_classname\s*=\s*\"(\w+)"
)
ANY_EXTENSION = re.compile(r"[*?.]*")


def read_gitignore(source: Source, facts: Facts) -> None:
    """`src/generated/*` hides the name `generated`, and `*_pb2.py` hides `*_pb2` as well."""
    for line in source.text.lower().splitlines():
        name = line.strip().rstrip("/*").rpartition("/")[2]
        if line.startswith(("#", "!")):
            continue
        for pattern in dict.fromkeys([name, name.rpartition(".")[0]]):
            if not ANY_EXTENSION.fullmatch(pattern):
                facts.add(UnseenName(pattern))


def read_declared_names(source: Source, facts: Facts) -> None:
    """The types of a schema, or of a language that is compiled together with one that is read."""
    for name in dict.fromkeys(map("".join, DECLARED.findall(source.text))):
        facts.add(UnseenName(name.lower()))
