"""The facts of one document, in forms that are short to compare."""

from codekb_extract.api.facts import Problem
from codekb_extract.engine.reading import read_file
from codekb_extract.subjects.documents.tables import Anchor, Document, Link, Mention, Section


class Read:
    def __init__(self, facts):
        self.facts = facts
        self.sections = facts.rows[Section]
        self.problems = [problem.reason for problem in facts.rows[Problem]]

    @property
    def title(self):
        (document,) = self.facts.rows[Document]
        return document.title

    @property
    def names(self):
        return [section.name for section in self.sections]

    @property
    def links(self):
        rows = sorted(self.facts.rows[Link], key=lambda link: (link.line, link.target))
        return [(self._heading(r), r.kind, r.target, r.fragment) for r in rows]

    @property
    def anchors(self):
        return {r.name: self._heading(r) for r in self.facts.rows[Anchor] if not r.is_label}

    @property
    def labels(self):
        return {r.name: self._heading(r) for r in self.facts.rows[Anchor] if r.is_label}

    @property
    def mentions(self):
        return sorted(".".join([*r.qualifiers, r.name]) for r in self.facts.rows[Mention])

    def _heading(self, row):
        return self.sections[row.section].heading


def read(path, content):
    document = Read(read_file(path, content.encode() if isinstance(content, str) else content))
    assert not any("reader failed" in problem for problem in document.problems), document.problems
    return document
