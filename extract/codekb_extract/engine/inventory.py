"""The tables that say which repositories and files a build covers."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from codekb_extract.api.decoding import SAMPLE_BYTES, decode
from codekb_extract.api.facts import MASKED, Long, table
from codekb_extract.engine.known_files import Known, KnownFiles, state_prefix
from codekb_extract.engine.policy import (
    is_file_of_secrets,
    language_of,
    readers_among,
    reading_with,
    size_limit,
)
from codekb_extract.engine.survey import Survey
from codekb_extract.files.fileset import Entry, make_entry, printable
from codekb_extract.files.git import blob_id, file_blob_id
from codekb_extract.files.plan import NO_COMMIT, Repository
from codekb_extract.files.settings import pattern_regex
from codekb_extract.files.zones import ZONES

if TYPE_CHECKING:
    from codekb_extract.engine.run import Run

STREAMED_BYTES = 5_000_000
"""A file that is only hashed is read in one piece below this size, which is quicker."""


@table("builds", cached=False)
class Build(NamedTuple):
    built_at: datetime
    no_commit: str = NO_COMMIT
    """The `git_sha` of what lies in no repository."""


@table("repositories", cached=False)
class RepositoryRow(NamedTuple):
    repo: str
    workspace_path: str
    git_sha: str


@table("files", cached=False)
class File(NamedTuple):
    repo: str
    path: str
    blob_key: Long
    blob_id: str
    size_bytes: Long
    readers: Sequence[str]
    language: str | None
    is_ignored: bool


@table("path_problems", cached=False)
class PathProblem(NamedTuple):
    repo: str
    path: str
    reason: str


@table("unread_files", cached=False)
class UnreadFile(NamedTuple):
    """A link, or a file that the settings or a sparse checkout leave out."""

    repo: str
    path: str


@table("clones", cached=False)
class Clone(NamedTuple):
    repo: str
    path: str
    origin_owner: str | None


@table("zone_settings", cached=False)
class ZoneSetting(NamedTuple):
    repo: str
    pattern: str
    path_regex: str | None
    addon_kind: str


def take_inventory(run: "Run", survey: Survey, on_file: Callable[[], None]) -> None:
    """Add every repository and file to `run`, which reads those that it has not cached."""
    run.add(Build(datetime.now(UTC).replace(tzinfo=None)))
    for zone in ZONES:
        run.add(zone)
    known_files = KnownFiles(run.plan.kb_dir)
    for repository in run.plan.repositories:
        repo, file_set = repository.name, survey.file_sets[repository.name]
        for row in repository_rows(repository, file_set.clones):
            run.add(row)
        for path, reason in file_set.problems:
            run.add(PathProblem(repo, path, reason))
        for path in sorted([*file_set.passed_over, *file_set.left_out]):
            run.add(UnreadFile(repo, printable(path)))
        prefix = state_prefix(repository)
        for entry in file_set.entries:
            try:
                _add_file(run, repository, entry, known_files, prefix)
            except OSError as error:
                if Path(error.filename or "") != repository.root / entry.path:
                    raise
                run.add(PathProblem(repo, entry.path, f"cannot be read: {error.strerror}"))
            on_file()
    known_files.save()


def repository_rows(
    repository: Repository, clones: dict[str, str | None]
) -> Iterator[RepositoryRow | Clone | ZoneSetting]:
    yield RepositoryRow(repository.name, str(repository.root), repository.git_sha)
    for path, url in clones.items():
        owner = re.search(r"[:/]([^:/@]+)/[^/]+/?$", url or "")
        yield Clone(repository.name, path, owner[1] if owner else None)
    for kind, patterns in repository.settings.zones.items():
        for pattern in patterns:
            yield ZoneSetting(repository.name, pattern, pattern_regex(pattern), kind)


def _add_file(
    run: "Run", repository: Repository, entry: Entry, known_files: KnownFiles, prefix: str
) -> None:
    state = f"{prefix}/{entry.path}:{entry.signature}"
    known, is_as_surveyed = known_files.get(state), True
    if not (known and run.use_cached(known.blob_key, known.readers)):
        known, is_as_surveyed = _read_file(run, repository, entry)
    if is_as_surveyed:
        known_files.keep(state, known)
    else:
        run.met_changes = True
    key, blob, size, readers, language, problem = known
    run.add(File(repository.name, entry.path, key, blob, size, readers, language, entry.ignored))
    if problem:
        run.add(PathProblem(repository.name, entry.path, problem))


def _read_file(run: "Run", repository: Repository, entry: Entry) -> tuple[Known, bool]:
    """Also says whether the file was still as the survey had seen it."""
    file, size = entry.stand_in or f"{repository.root}{os.sep}{entry.path}", entry.size
    names, settings = reading_with(entry.path, lambda: _start_of(file)), repository.settings
    readers, problem, content = readers_among(names), None, b""
    limit = size_limit(readers, settings.max_file_bytes)
    if not names and size and is_file_of_secrets(entry.path):
        problem = f"{MASKED}the whole file, by its name"
    elif names and size > limit:
        names = ()
        if readers or decode(_start_of(file)) is not None:
            problem = (
                f"not read: {size:,} bytes is more than limits.max_file_bytes allows ({limit:,})"
            )
    # Content is only ever cached under its own hash, since a checkout may replace it at any time.
    if names or size < STREAMED_BYTES:
        content, status = _read(file)
        found_id, size = blob_id(content), len(content)
    else:
        found_id, status = file_blob_id(Path(file)), os.stat(file)
    options = settings.parse_seconds, settings.encoding_of(entry.path)
    key = run.read(found_id, names, lambda: content, *options)
    known = Known(key, found_id, size, names, language_of(readers), problem)
    return known, make_entry(entry.path, status).signature == entry.signature


def _read(file: str) -> tuple[bytes, os.stat_result]:
    with open(file, "rb", buffering=0) as stream:
        return stream.readall(), os.fstat(stream.fileno())


def _start_of(file: str) -> bytes:
    with open(file, "rb") as stream:
        return stream.read(SAMPLE_BYTES)
