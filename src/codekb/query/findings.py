"""Faults in the indexed code, dead code and import cycles."""

import csv
from collections.abc import Sequence

from codekb.errors import InputError
from codekb.project import project_dir
from codekb.query.filters import OneOrMore, from_root, texts_of
from codekb.query.names import Names
from codekb.query.result import Result
from codekb.quoting import literal

SEVERITIES = ("error", "warning")


class FindingQueries(Names):
    def findings(
        self, *, severity: OneOrMore = None, rule: OneOrMore = None, path: OneOrMore = None
    ) -> Result:
        """The faults in the indexed code, with the errors first. `path` is a file or a folder."""
        self._require_findings()
        with (project_dir() / "seeds" / "finding_rules.csv").open() as seed:
            rules = {row["rule"] for row in csv.DictReader(seed)}
        rules.update(name for (name,) in self.sql("select distinct rule from kb_findings"))
        return self.sql(f"""
            from kb_findings
            where {_one_of("severity", severity, SEVERITIES)}
                and {_one_of("rule", rule, sorted(rules))} and {self._under(path)}
            order by severity, repo, path, line, rule, message
        """)

    def dead(self, *, path: OneOrMore = None, library: bool | None = None) -> Result:
        """The functions, methods and types that nothing reaches.

        A library's public names count as reached. Each project is taken for a library unless it
        has a route or a program's main file, and `library` decides that for all of them.
        """
        self._require_findings()
        choice = {None: "null", True: "true", False: "false"}[library]
        return self.sql(f"from dead(library := {choice}) where {self._under(path)}")

    def cycles(self, *, path: OneOrMore = None) -> Result:
        """The imports of each cycle of files, or of each that has a file under `path`."""
        self._require_findings()
        return self.sql(f"""
            from cycles() qualify bool_or({self._under(path)}) over (partition by cycle)
            order by cycle, step
        """)

    def _require_findings(self) -> None:
        if not self.sql("from information_schema.tables where table_name = 'kb_findings'"):
            raise InputError("a graph of an earlier release cannot answer this; run codekb build")

    def _under(self, given: OneOrMore) -> str:
        """A condition on `path`. One that names nothing is refused, or it would look all clear."""
        conditions = []
        for path in texts_of("path", given):
            folder = f"{from_root(self, path).rstrip('/')}/".removeprefix("./").lstrip("/")
            conditions.append(f"starts_with(path || '/', {literal(folder)})")
            if not self.sql(f"select 1 from kb_nodes where {conditions[-1]} limit 1"):
                raise InputError(f"no indexed file or folder has the path {path!r:.200}")
        return f"({' or '.join(conditions) or 'true'})"


def _one_of(column: str, given: OneOrMore, known: Sequence[str]) -> str:
    values = texts_of(column, given)
    if unknown := set(values) - set(known):
        raise InputError(f"unknown {column} {min(unknown)!r:.100}; there are {', '.join(known)}")
    return f"{column} in {literal(values)}" if values else "true"
