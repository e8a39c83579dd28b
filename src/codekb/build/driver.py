"""`codekb build`: do nothing where nothing changed, and otherwise replay the compiled project."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing

from codekb.build import repair
from codekb.build.outcome import Outcome
from codekb.build.rules.projects import OwnProject, digests, find_projects, lost_projects, recorded
from codekb.build.session import Session
from codekb.build.sources import start_extraction
from codekb.errors import BuildError
from codekb.project import project_version
from codekb.publishing import completion
from codekb.publishing.generations import read_record
from codekb.request import Request
from codekb_extract.engine.survey import Survey, survey
from codekb_extract.files.plan import Plan
from codekb_extract.files.settings import unused_tables

DAMAGE = re.compile("Corrupt database file|Could not read|(Serialization|INTERNAL|FATAL) Error")
"""What DuckDB says on meeting a damaged block of the last build's tables."""
FEW_FILES = 2000
Progress = Callable[[str], None]


def build(
    request: Request, on_progress: Progress = lambda _: None, *, force: bool = False
) -> Outcome:
    """Build and publish the graph. Raises InputError or BuildError, leaving the last good one.

    It embeds nothing: `vectors.embed_graph` does that afterwards, so the graph need not wait.
    """
    with Session(request) as session:
        # Made once the lock is held, since HEAD may move while a build waits for it.
        seen = survey(request.plan())
        if force:
            repair.remove_work_folders(session.folder)
            repair.check_every_vector(session.folder)
            session.discard_work()
        outcome = refresh(session, request, seen, on_progress, force=force)
        completion.complete_latest(request, seen.plan)
        if not outcome.extracted:
            completion.write_reports(session.folder, seen.plan)
        return outcome


def refresh(
    session: Session,
    request: Request,
    seen: Survey,
    on_progress: Progress,
    *,
    force: bool = False,
    defers: bool = False,
) -> Outcome:
    """Publish the graph of the files that were `seen`, unless that is the published one."""
    own = find_projects(request, seen)
    is_current = not force and is_built_from(request, seen, own)
    if is_current and repair.is_sound(session.folder, is_work_open=session.is_open):
        return Outcome(warnings=_about_settings(seen.plan))
    session.is_small = seen.file_count < FEW_FILES
    # The files are read while DuckDB loads.
    with closing(start_extraction(seen.plan, on_progress, seen)) as extraction:
        import duckdb

        from codekb.build.compiled import compiled_project
        from codekb.build.replay import Replay
        from codekb.build.rules.audit import Audit

        project, is_thrifty = compiled_project(on_progress), "memory_limit" not in request.options
        audit, lost = Audit(request, own, on_progress), lost_projects(request, own)

        def replay() -> Outcome:
            try:
                attempt = Replay(session, request, seen.plan, project, audit, on_progress)
                return attempt.run(extraction.result, defers=defers, is_thrifty=is_thrifty)
            except duckdb.Error as error:
                raise BuildError(str(error)) from None

        try:
            outcome = replay()
        except BuildError as error:
            if "Out of Memory" in str(error) and is_thrifty:
                is_thrifty = False
            elif not DAMAGE.search(str(error)):
                raise
            session.discard_work()
            repair.check_every_vector(session.folder)
            outcome = replay()
    outcome.warnings += lost + _about_settings(seen.plan)
    return outcome


def is_built_from(request: Request, seen: Survey, own: Sequence[OwnProject]) -> bool:
    """Whether the files, HEADs, settings, rules and codekb are those of the published graph."""
    record = read_record(request.folder.generation())
    built_from = record.get("project_version"), record.get("fingerprint")
    checked_by = [entry["digest"] for entry in recorded(request)]
    is_checked = Counter(checked_by) == Counter(digests(request, own))
    return is_checked and built_from == (project_version(), seen.fingerprint)


def _about_settings(plan: Plan) -> list[str]:
    return unused_tables(plan.kb_dir, [repository.root for repository in plan.repositories])
