"""Visual Studio solutions, in the text format and in the XML one."""

import re

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.packages.formats import add_entry, parse_xml
from codekb_extract.subjects.packages.tables import Manifest

PROJECT = re.compile(r'^[ \t]*Project\s*\("[^"]*"\)\s*=\s*"[^"]*"\s*,\s*"([^"]+proj)"', re.I | re.M)


def read_sln(source: Source, facts: Facts) -> None:
    if "visual studio solution file" not in source.text.lower():
        facts.problem("has no 'Microsoft Visual Studio Solution File' header")
        return
    _add_solution(facts, PROJECT.findall(source.text))


def read_slnx(source: Source, facts: Facts) -> None:
    solution = parse_xml(source, facts, "Solution")
    if solution is not None:
        _add_solution(facts, [path for e in solution.iter("Project") if (path := e.get("Path"))])


def _add_solution(facts: Facts, project_paths: list[str]) -> None:
    facts.add(Manifest("nuget", "solution"))
    for path in project_paths:
        add_entry(facts, "project", None, path)
