"""Questions about dependencies."""

import difflib
import re

from codekb.errors import InputError
from codekb.query.base import Queries
from codekb.query.result import Result
from codekb.quoting import literal

MOST_LISTED = 10
ARCHIVES = ("*.jar", "*.aar", "*.whl")


class PackageQueries(Queries):
    def deps(self, repo: str | None = None) -> Result:
        """The packages that a repository requires, or that each one does.

        The notes name the manifests that were not read whole.
        """
        names = [name for (name,) in self.sql("select repo from kb_repositories order by repo")]
        if repo is not None and repo not in names:
            raise InputError(f"no repository is named {repo!r}; there are {', '.join(names)}")
        result = self._call("dependencies_of_repository", repo)
        unread = [line for (owner, _), line in self._unread().items() if repo in (None, owner)]
        result.notes += _listed("Not read whole", unread)
        return result

    def package_users(self, package: str) -> Result:
        """The repositories that require a package, given in any spelling that its registry takes.

        A prefix such as `npm:` keeps to one registry. The notes say where else it may be in use.
        """
        result = self._call("package_users", package)
        users = {row["repo"] for row in result.dicts()}
        unread, mentions = self._unread(), self._mentions(package)
        named = [text for file, text in mentions.items() if file in unread]
        others = [text for file, text in unread.items() if file not in mentions]
        idle = [t for file, t in mentions.items() if file not in unread and file[0] not in users]
        result.notes += _listed(f"Not read whole, and naming {package}", named)
        result.notes += _listed(f"Naming {package}, though not as a known requirement", idle)
        result.notes += _listed("Not read whole", others)
        if not result:
            names = self.sql("select distinct package from kb_dependencies")
            # People know a Maven package by its artifact.
            known = {spelling for (name,) in names for spelling in (name, name.split(":")[-1])}
            if near := difflib.get_close_matches(package.lower(), known):
                result.notes.append(f"Did you mean {', '.join(near)}?")
        return result

    def _unread(self) -> dict[tuple[str, str], str]:
        """Each manifest or absent folder that may hold more requirements, with the first cause."""
        from codekb_extract.files.fileset import NOT_CHECKED_OUT, NOT_IN_SPARSE_CHECKOUT

        rows = self.sql(f"""
            select distinct on (repo, path) repo, path, line, reason from kb_problems
            where {_is_manifest()} or reason like 'nested repository was skipped%'
                or reason in ({literal(NOT_CHECKED_OUT)}, {literal(NOT_IN_SPARSE_CHECKOUT)})
            order by repo, path, line, reason
        """)
        return {row[:2]: f"{_place(*row[:3])}: {row[3]}" for row in rows}

    def _mentions(self, package: str) -> dict[tuple[str, str], str]:
        """Each manifest whose text has the package's name, and each archive named after it."""
        words = re.split(r"[-_.]+", package.strip().rpartition(":")[2])
        name = "[-_.]+".join(map(re.escape, words))
        pattern = literal(rf"(?i)(^|[^a-z0-9]){name}([^a-z0-9]|$)")
        rows = self.sql(f"""
            with files as materialized (
                select id, repo, path from kb_nodes where type = 'File' and {_is_manifest()}
            )
            select repo, path, list_position(list_transform(
                string_split(content, chr(10)), lambda text: regexp_matches(text, {pattern})
            ), true) as line
            from files
            inner join kb_spans on files.id = kb_spans.node_id
            inner join kb_texts on kb_spans.text_id = kb_texts.id
            where line is not null
            union
            select repo, path, null from kb_nodes
            where type = 'File' and {_ends_in(ARCHIVES)} and regexp_matches(name, {pattern})
            order by all
        """)
        return {row[:2]: _place(*row) for row in rows}


def _place(repo: str, path: str, line: int | None) -> str:
    return f"{repo}  {path}:{line}" if line else f"{repo}  {path}"


def _is_manifest() -> str:
    from codekb_extract.subjects.packages import MANIFEST_PATTERNS

    return _ends_in(MANIFEST_PATTERNS)


def _ends_in(patterns: tuple[str, ...]) -> str:
    globs = (f"'/' || lower(path) glob {literal(f'*/{pattern.lower()}')}" for pattern in patterns)
    return f"({' or '.join(globs)})"


def _listed(title: str, lines: list[str]) -> list[str]:
    """One note, or none where there are no lines."""
    shown = lines[:MOST_LISTED]
    if more := len(lines) - len(shown):
        shown.append(f"and {more:,} more")
    return ["\n  ".join([f"{title}:", *shown])] if lines else []
