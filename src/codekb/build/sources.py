"""What one build reads: the extracted facts, and the dates of the graph that it replaces."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from codekb.build.extraction import Extraction
from codekb.project import project_version
from codekb.publishing.checksums import Checksums
from codekb_extract.engine.survey import Survey, extractor_version
from codekb_extract.files.plan import Plan
from codekb_extract.pipeline import Extracted

if TYPE_CHECKING:
    from codekb.build.work import Basis


def start_extraction(
    plan: Plan, on_progress: Callable[[str], None], seen: Survey | None = None
) -> Extraction:
    return Extraction(
        plan, lambda done, total: on_progress(f"Reading files {done:,}/{total:,}"), seen
    )


def basis_of(extracted: Extracted, plan: Plan) -> "Basis":
    """Only the raw tables in the plan's own folder are written anew for each build."""
    from codekb.build.work import Basis

    raw = plan.raw_folder
    own = {name: Path(files[0]) for name, files in extracted.tables.items()}
    own = {name: file for name, file in own.items() if file.parent == raw}
    Checksums(raw).record_changed(own.values())
    digests = {name: hashlib.sha256(file.read_bytes()).hexdigest() for name, file in own.items()}
    return Basis(tables_version(), extracted.tables, digests, extracted.present)


def tables_version() -> str:
    """Tables of another version cannot be updated."""
    import duckdb

    return f"{project_version()}-{extractor_version()}-{duckdb.__version__}"
