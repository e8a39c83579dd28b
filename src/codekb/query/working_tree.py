"""How the files on disk differ from the graph, and from a commit."""

from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from codekb.errors import InputError
from codekb.query.base import Queries
from codekb.query.blind_spots import some
from codekb.query.result import Result
from codekb.quoting import literal

if TYPE_CHECKING:
    from codekb_extract.files.on_disk import Indexed
    from codekb_extract.subjects.history.working_tree import Changes

BUILT_FROM = "select repo, workspace_path from kb_repositories order by repo"
CHANGE_COLUMNS = ("repo", "change", "type", "kind", "path", "name", "short_name")


class ChangesSince(NamedTuple):
    parts: Result
    removed: list[dict[str, Any]]
    """What is gone, as the table function `left_dangling` takes it."""
    uncompared: list[str]
    """The files, submodules and repositories whose changes are not known."""
    by_repo: "dict[str, Changes]"

    def signature_ids(self) -> list[str]:
        """The nodes that were removed, or whose declaration changed and not only their body."""
        old, new = (
            {
                (repo, part.path, part.name, part.signature)
                for repo, changes in self.by_repo.items()
                for part in getattr(changes, side)
            }
            for side in ("old_parts", "new_parts")
        )
        altered = {(repo, path, name) for repo, path, name, _ in old - new}
        rows = self.parts.dicts()
        return [r["id"] for r in rows if r["id"] and (r["repo"], r["path"], r["name"]) in altered]


class WorkingTrees(Queries):
    def roots(self) -> dict[str, Path]:
        """Where each repository is now. One that holds the graph was moved or copied with it."""
        from codekb.request import remembered_paths

        built = {repo: Path(root) for repo, root in self.sql(BUILT_FROM)}
        now = remembered_paths(self.folder)
        moved = sorted(set(now) - set(built.values()))
        left = sorted((root, repo) for repo, root in built.items() if root not in now)
        return built | {repo: root for (_, repo), root in zip(left, moved, strict=False)}

    def changed_files(self, endings: tuple[str, ...] = ("",)) -> list[str]:
        """The files that were edited, added or deleted since the graph was built."""
        from codekb_extract.files.fileset import find_files
        from codekb_extract.files.on_disk import blob_ids_on_disk
        from codekb_extract.files.plan import open_repository

        changed: list[str] = []
        for repo, root in self.roots().items():
            if root.is_dir():
                repository = open_repository(root, self.folder.path)
                file_set = find_files(repository, self.folder.path, endings=endings)
                indexed = self._indexed(repo, root)
                now = blob_ids_on_disk(root, file_set, indexed)
                built = {item for item in indexed.blob_ids.items() if item[0].endswith(endings)}
                changed += sorted({path for path, _ in now.items() ^ built})
        return changed

    def staleness(self, endings: tuple[str, ...] = ("",)) -> str | None:
        """A warning where the graph is older than the files whose paths have these endings."""
        try:
            changed = self.changed_files(endings)
        except (InputError, OSError) as error:
            return f"The graph may be older than the files: {error}"
        if changed:
            return f"The graph is older than {some(changed)}; run codekb build."
        return None

    def changed_since(self, ref: str) -> Result:
        """The symbols and views whose own text differs from what it was where HEAD left `ref`.

        A file stands for its text outside those. This asks git, so it needs no history in the
        graph. `id` is null for what the graph does not hold.
        """
        return self._changes_since(ref).parts

    def _changes_since(self, ref: str) -> ChangesSince:
        from codekb_extract.files import git
        from codekb_extract.files.plan import checked_root, open_repository
        from codekb_extract.subjects.history.working_tree import changes_since

        rows: list[tuple[str | None, ...]] = []
        removed, unseen, lacking, by_repo, roots = [], [], [], {}, self.roots()
        for repo, root in roots.items():
            repository = open_repository(checked_root(root), self.folder.path)
            if not (commit := repository.in_git and git.fork_point(root, ref)):
                lacking.append(repo)
                continue
            changes = changes_since(repository, self.folder.path, commit, self._indexed(repo, root))
            by_repo[repo] = changes
            rows += [(repo, *part) for part in changes.parts]
            removed += [name._asdict() for name in changes.removed]
            unseen += changes.unseen
        if len(lacking) == len(roots):
            is_shallow = any(git.is_shallow(root) for root in roots.values())
            raise InputError(
                f"git knows no commit {ref!r} in {', '.join(lacking) or 'this graph'}"
                + f"; the clone is shallow, so {git.DEEPEN}" * is_shallow
            )
        parts = self._as_nodes(rows)
        parts.notes += [f"{path} changed, and git lacks its content." for path in unseen]
        parts.notes += [f"{repo} has no commit {ref!r}, so it was left out." for repo in lacking]
        return ChangesSince(parts, removed, unseen + lacking, by_repo)

    def _as_nodes(self, rows: list[tuple[str | None, ...]]) -> Result:
        columns = ", ".join(f"row[{i}] as {name}" for i, name in enumerate(CHANGE_COLUMNS, 1))
        # A data file does not say which module an id starts with. A demo record has no node.
        return self.sql(f"""
            with changes as (select {columns} from unnest({literal(rows)}::varchar[][]) as t (row))
            select change, coalesce(nodes.id, files.id) as id, changes.* exclude (change)
            from changes left join kb_nodes as nodes
                on (changes.repo, changes.type, changes.path) = (nodes.repo, nodes.type, nodes.path)
                and if(changes.type in ('View', 'Record'), changes.short_name, changes.name)
                    = if(nodes.type in ('View', 'Record'), nodes.short_name, nodes.name)
            left join (from kb_nodes where type = 'File') as files
                on (changes.repo, changes.path) = (files.repo, files.path)
                and changes.type = 'Record' and changes.change != 'removed'
            order by changes.repo, changes.path, changes.name
        """)

    def _indexed(self, repo: str, root: Path) -> "Indexed":
        from codekb_extract.files.on_disk import Indexed

        files = f"kb_nodes where type = 'File' and repo = {literal(repo)}"
        blob_ids = dict(self.sql(f"select path, attrs ->> 'hash' from {files}").rows)
        # The times of a copy's files say nothing of what the graph was built from.
        if (repo, str(root)) not in self.sql(BUILT_FROM).rows:
            return Indexed(blob_ids, built_at=0)
        ((built_at,),) = self.sql("select epoch(max(updated_at)) from kb_nodes").rows
        return Indexed(blob_ids, built_at)
