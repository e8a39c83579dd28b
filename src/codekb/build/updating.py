"""Work out what must be made again, from what the work database was last built from."""

from codekb.build import repair
from codekb.build.session import Session
from codekb.build.sources import tables_version
from codekb.build.work import Basis
from codekb.runner.changes import Changes
from codekb.runner.executor import Executor
from codekb.runner.facts import RawTables
from codekb.runner.steps import RAW, Project
from codekb_extract.pipeline import Extracted

MOST_EDITED_SHARE = 0.25
"""With more of the files changed than this, making every table afresh is quicker."""
UNWATCHED = (f"{RAW}builds",)
"""The time of a build only dates the rows that change for another reason."""


def last_basis(session: Session, project: Project) -> Basis | None:
    """That of the work database, which is emptied where its tables cannot be updated."""
    if not session.is_open:
        repair.prepare(session.folder)
    existed = session.folder.work_database.exists()
    database = session.database()
    last = Basis.load(database)
    if last and last.version == tables_version() and last.fits(database, project):
        return last
    if existed:
        session.discard_work()
    return None


def is_worth_updating(extracted: Extracted) -> bool:
    return extracted.parsed <= max(MOST_EDITED_SHARE * extracted.files, 1000)


def make_executor(
    project: Project, extracted: Extracted, basis: Basis, last: Basis | None
) -> Executor:
    """One that updates the tables of the `last` build, or else makes them all."""
    raw = RawTables(extracted.tables, set(extracted.present), extracted.small_segments)
    changes = Changes(project, raw, raw.earlier(last.files) if last else None)
    if not last:
        return Executor(changes, project.steps, ())
    changes.replaced |= {
        RAW + name
        for name, digest in basis.digests.items()
        if digest != last.digests.get(name)
        and RAW + name not in (*project.cached_sources, *UNWATCHED)
    }
    # A table that was left empty lacks the rows of the files that have not changed, too.
    awakened = {
        step.name
        for step in project.steps.values()
        if (signs := set(step.meta.get("only_with", ()))).isdisjoint(last.present)
        and not signs.isdisjoint(basis.present)
    }
    return Executor(changes, {*last.unfinished, *awakened}, set(last.offended))
