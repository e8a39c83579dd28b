"""Questions about past versions."""

import difflib
import re

from codekb.errors import InputError
from codekb.formats import text_table
from codekb.query.names import MOST_CANDIDATES, AmbiguousName, Names, UnknownName
from codekb.query.result import Result
from codekb.quoting import literal

WORKING_TREE = "working tree"


class HistoryQueries(Names):
    def history(self, name: str) -> Result:
        """The versions in which a symbol, section or file changed, oldest first."""
        self._require_history()
        return self._with_caveats(self._call("history_of", self._lineages(name)))

    def show_at(self, name: str, version: str) -> Result:
        """A symbol, section or file as it was in a version, wherever it then stood."""
        self._require_history()
        lineages = self._lineages(name)
        repo = self._call("once_named", lineages[0]).dicts()[0]["repo"]
        version = self._version(version, repo)
        found = self._call("state_at", lineages, version)
        if not found:
            # The name may have belonged to something else then.
            former = [str(row[0]) for row in self._call("once_named", self._spelled(name))]
            found = self._call("state_at", former, version)
        if not found:
            raise InputError(f"{name} did not exist in {version}; codekb history lists when it did")
        return found

    def diff(
        self, old: str, new: str | None = None, *, repo: str | None = None, moved: bool = False
    ) -> Result:
        """The symbols that differ between two versions, or between one and the working tree."""
        self._require_history(repo)
        ends = self._version(old, repo), WORKING_TREE if new is None else self._version(new, repo)
        if not self.sql(f"""
            select repo from kb_versions where list_contains({literal(ends)}, name)
            group by repo having count(*) = {len(set(ends))}
        """):
            raise InputError(f"{old} and {new} are versions of different repositories")
        rows = f"from diff_versions({literal(ends[0])}, {literal(ends[1])}) where {_in(repo)}"
        result = self.sql(rows if moved else f"{rows} and change != 'moved'")
        if count := len(self.sql(rows)) - len(result):
            result.notes.append(f"{count} more only moved to another file or class; see --moved.")
        return self._with_caveats(result)

    def _require_history(self, repo: str | None = None) -> None:
        repos = [name for (name,) in self.sql("select distinct repo from kb_versions order by 1")]
        if not repos:
            causes = self.sql(
                "select reason from kb_problems where reason like '% has no history: %'"
            ).fetchone()
            advice = "this graph holds no history; build it with --history tags"
            raise InputError(causes[0] if causes else advice)
        if repo is not None and repo not in repos:
            raise InputError(f"{repo!r} is not among those with a history: {', '.join(repos)}")

    def _lineages(self, name: str) -> list[str]:
        """The live thing that a name means or, failing that, the one that it meant once."""
        try:
            live = literal([node["id"] for node in self.nodes_named(name)])
            tracked = self.sql(f"""
                select distinct lineage_id::varchar from kb_states
                where list_contains({live}::uuid[], lineage_id)
            """)
            if tracked:
                return [lineage for (lineage,) in tracked]
            failure = InputError(
                f"{name} has no history: only the files, symbols and sections of a repository "
                "that was built with --history have one"
            )
        except UnknownName as error:
            failure = error
        former = self._call("once_named", self._spelled(name)).dicts()
        if not former:
            raise failure
        # Namesakes in one file, such as an overload's stubs, differ by an ordinal alone.
        if len({(f["repo"], f["path"], re.sub(r"#\d+$", "", f["name"])) for f in former}) > 1:
            rows = [(f["lineage_id"], f["kind"], f["name"], f["path"]) for f in former]
            table = text_table(
                ("pass one of these", "kind", "name", "last in"), rows[:MOST_CANDIDATES]
            )
            raise AmbiguousName(f"{name!r} is ambiguous:\n{table}")
        return [found["lineage_id"] for found in former]

    def _version(self, given: str, repo: str | None) -> str:
        """A version's name, from that or from anything that git takes for its commit."""
        from codekb_extract.files import git

        versions = self.sql(f"""
            select name, commit, repo from kb_versions
            where commit is not null and {_in(repo)} order by kind desc, name
        """).rows
        names = [name for name, _, _ in versions]
        if given in names:
            return given
        roots = self.roots()
        commits = {r: git.commit_named(roots[r], given) for r in {r for *_, r in versions}}
        found = {r: name for name, commit, r in versions[::-1] if commit == commits[r]}
        if len(set(found.values())) > 1:
            raise InputError(f"{given} names a commit in several repositories; choose with --repo")
        if found:
            return str(found.popitem()[1])
        if any(commits.values()):
            raise InputError(f"{given} is not indexed; build with a --history range that holds it")
        near = difflib.get_close_matches(given, names)
        hint = f"did you mean {', '.join(near)}?" if near else "kb_versions lists them"
        raise InputError(f"there is no version {given!r}; {hint}")

    def _with_caveats(self, result: Result) -> Result:
        for (repo,) in self.sql("select distinct repo from kb_versions where is_cut_short"):
            result.notes.append(f"The history of {repo} is cut short: its clone is shallow.")
        if unread := self.sql("from kb_problems where reason like 'a past state was not read%'"):
            result.notes.append(
                "Files with past states that were not read, so that their symbols may seem added "
                f"or removed: {len(unread)}. kb_problems lists them."
            )
        return result


def _in(repo: str | None) -> str:
    return "true" if repo is None else f"repo = {literal(repo)}"
