"""All that a generation holds beside its database and its tables' Parquet files."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from codekb.folder import DATABASE, GraphFolder
from codekb.publishing.checksums import Checksums
from codekb.publishing.generations import Record, publish, read_record
from codekb.request import Request
from codekb_extract.files.plan import Plan

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

    from codekb.search.step import EmbeddingStep

UNEXPORTED = "unexported"
"""In the record of a generation that is only `latest`: each Parquet file, and whether it differs
from that of `current`."""


def write_manifests(database: "DuckDBPyConnection", generation: Path, plan: Plan) -> Record:
    """Gives what the record keeps of them."""
    from codekb import manifest

    own, reports = manifest.make_manifests(database, plan)
    (generation / manifest.NAME).write_bytes(manifest.render(own).encode())
    return {"reports": reports}


def write_vectors(
    database: "DuckDBPyConnection", folder: GraphFolder, generation: Path, step: "EmbeddingStep"
) -> None:
    from codekb.search.layer import part_file

    step.publish(database, generation)
    parts = (part for store in step.layer.values() for part in store.parts)
    if files := [file for part in parts if (file := part_file(folder, part)).exists()]:
        Checksums(folder.vectors).record_only(files)


def write_stored_vectors(
    database: "DuckDBPyConnection", request: Request, generation: Path
) -> None:
    """Export those of the stored vectors that fit the generation's passages."""
    from codekb.search.step import EmbeddingStep

    with EmbeddingStep(request.without_embedding(), lambda _: None) as step:
        write_vectors(database, request.folder, generation, step)


def complete_latest(request: Request, plan: Plan) -> None:
    """Give the latest generation what it still lacks, and make it current."""
    folder = request.folder
    record = read_record(generation := folder.generation())
    if not generation or UNEXPORTED not in record:
        return
    import duckdb

    from codekb.quoting import literal

    with duckdb.connect() as database:
        database.execute(f"""
            pragma disable_progress_bar;
            attach {literal(generation / DATABASE)} as kb (read_only); use kb
        """)
        _export(database, folder, generation, record.pop(UNEXPORTED).items())
        write_stored_vectors(database, request, generation)
        record |= write_manifests(database, generation, plan)
    publish(folder, generation, record, is_whole=True)
    write_reports(folder, plan)


def _export(
    database: "DuckDBPyConnection",
    folder: GraphFolder,
    generation: Path,
    tables: Iterable[tuple[str, bool]],
) -> None:
    from codekb.publishing.draft import link_or_copy
    from codekb.publishing.parquet import write_whole
    from codekb.quoting import identifier
    from codekb.search.export import parquet_file

    damaged = Checksums(folder.current).damaged()
    for name, differs in tables:
        old, file = parquet_file(folder.current, name), parquet_file(generation, name)
        file.unlink(missing_ok=True)
        if differs or old in damaged or not old.exists():
            write_whole(database, f"from {identifier(name)}", file)
        else:
            link_or_copy(old, file)


def write_reports(folder: GraphFolder, plan: Plan) -> None:
    """Put the current graph's manifests into their repositories."""
    if reports := read_record(folder.current).get("reports"):
        from codekb.manifest import write_report

        for repository in plan.repositories:
            try:
                if repository.name in reports:
                    write_report(repository, reports[repository.name])
            except OSError as error:
                print(
                    f"The manifest of {repository.name} was not written ({error}); "
                    "--manifest-out can put it elsewhere",
                    file=sys.stderr,
                )
