"""Bring the graph up to date, and ask it each question of a review."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from codekb.build.driver import Progress, build
from codekb.query.blind_spots import BlindSpots
from codekb.query.testing import TestQueries
from codekb.query.working_tree import ChangesSince
from codekb.quoting import literal
from codekb.request import Request
from codekb.review.baseline import FINDINGS, Baseline, brought_in
from codekb.review.changes import checked_ref, earlier_contents, paired
from codekb.review.report import Review, Row
from codekb_extract.files import git
from codekb_extract.files.plan import Repository


def review(request: Request, since: str | None, on_progress: Progress = lambda _: None) -> Review:
    repositories = request.plan().repositories
    graph = _Reviewed(request, checked_ref(repositories, since))
    baseline = Baseline(graph, request)
    build(request, on_progress)

    on_progress("Reviewing")
    by_repo, roots, folders = graph.changes().by_repo, graph.roots(), _folders(repositories)
    earlier = earlier_contents(by_repo)
    findings = graph.sql(f"from {FINDINGS} order by severity, repo, path, line").dicts()
    with ThreadPoolExecutor() as beside:
        before = beside.submit(baseline.findings, earlier) if findings and earlier else None
        tests = beside.submit(graph.tests_since, graph.since)
        changed = paired(graph, by_repo, roots)
        impact = graph.impact_since(graph.since)
        affected = impact.dicts()
        chosen = tests.result().dicts()
        return Review(
            since=graph.since,
            changed=changed,
            affected=affected,
            entry_points=graph.entry_points(changed, affected),
            tests=chosen,
            test_commands=graph.test_script(tests.result()),
            untested=graph.untested(changed, chosen),
            blind_spots=impact.blind_spots or BlindSpots(),
            folders=folders,
            findings=brought_in(findings, before.result(), earlier, roots) if before else [],
        )


class _Reviewed(TestQueries):
    """The graph, with the changes read from git once for all the questions."""

    def __init__(self, request: Request, since: str) -> None:
        super().__init__(request.folder)
        self.since = since
        self._changes: ChangesSince | None = None

    def changes(self) -> ChangesSince:
        self._changes = self._changes or super()._changes_since(self.since)
        return self._changes

    def _changes_since(self, ref: str) -> ChangesSince:
        return self.changes()

    def entry_points(self, changed: list[Row], affected: list[Row]) -> list[Row]:
        reached = [(row["id"], 0) for row in changed if row["id"] and row["type"] != "File"]
        reached += [(row["id"], row["depth"]) for row in affected if not row["is_test"]]
        ids, depths = [id_ for id_, _ in reached], [depth for _, depth in reached]
        return self.sql(f"from entry_points_among({literal(ids)}, {literal(depths)})").dicts()

    def untested(self, changed: list[Row], tests: list[Row]) -> list[Row]:
        reached = {id_ for test in tests for id_ in test["reaches"]}
        ids = [row["id"] for row in changed if row["id"] and row["id"] not in reached]
        code = self.sql(f"""
            select id::varchar from kb_nodes
            where id in (select unnest({literal(ids)}::uuid[]))
                and type != 'File' and (attrs ->> 'test') is null
        """)
        untested = {id_ for (id_,) in code}
        return [row for row in changed if row["id"] in untested]


def _folders(repositories: Sequence[Repository]) -> dict[str, str]:
    top = git.worktree_root(repositories[0].root) or repositories[0].root
    return {repo.name: Path(os.path.relpath(repo.root, top)).as_posix() for repo in repositories}
