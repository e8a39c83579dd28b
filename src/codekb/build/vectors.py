"""The second half of `codekb build`: embed a graph that is published already.

It runs the `kb_vectors` model and its tests in a database of its own, and takes no build lock, so
the graph can be read and rebuilt meanwhile.
"""

import shutil
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import duckdb

from codekb.build.checksums import Checksums
from codekb.build.driver import QUIET_BUILD, Listener
from codekb.build.invoke import invoke_dbt
from codekb.build.request import Request
from codekb.build.session import Session
from codekb.errors import BuildError
from codekb.search import choice
from codekb.search.export import parquet_file, parquet_rows
from codekb.search.layer import attach, read_layer


@dataclass
class Embedded:
    texts: int = 0
    """How many went through a model. The others were stored or cached."""
    failures: list[str] = field(default_factory=list)
    """Why a model was not to be had. The graph and keyword search work without it."""


def embed_graph(request: Request, on_progress: Callable[[str], None] = lambda _: None) -> Embedded:
    """Give the current graph its vectors, unless the request says not to."""
    if not request.embeds or _has_all_vectors(request):
        return Embedded()
    with _VectorSession(request, on_progress) as session:
        step = session.vectors
        generation = request.folder.require_generation()
        with duckdb.connect(session.database) as database:
            database.execute(f"""
                pragma disable_progress_bar;
                create table kb_passages as from {parquet_rows(generation, "kb_passages")}
            """)
            # dbt would meet Ctrl-C by waiting for the model to end, so the long part comes first.
            step.embed(database, "kb_passages")
        if len(step.failures) < len(choice.chosen_models(request.folder, request.options)):
            _build_and_publish(session, generation)
        return Embedded(step.embedded, list(step.failures.values()))


def _build_and_publish(session: Session, generation: Path) -> None:
    listener = Listener()
    result = invoke_dbt(session, [*QUIET_BUILD, "--select", "kb_vectors"], [listener])
    if isinstance(result.exception, KeyboardInterrupt):
        raise result.exception
    if not result.success:
        causes = [*listener.errors, *listener.notes] or [str(result.exception)]
        raise BuildError("\n".join(["The graph was published, but not its vectors:", *causes]))
    with duckdb.connect(session.database) as database:
        database.execute("pragma disable_progress_bar")
        session.publish_vectors(database, generation)
    with suppress(FileNotFoundError):  # Later builds may have removed the generation.
        if known := Checksums(generation):
            known.record([parquet_file(generation)])


def _has_all_vectors(request: Request) -> bool:
    """Told without loading a model, so that a build with nothing to do stays quick."""
    folder, layer = request.folder, read_layer(request.folder)
    named = any(option in request.options for option in choice.OPTIONS.values())
    # A model that is named again may have new weights under its old name.
    if named or {s.model for s in layer.values()} != set(choice.chosen_models(folder, {})):
        return False
    generation = folder.require_generation()
    with duckdb.connect() as database:
        if not all(attach(database, folder, store) for store in layer.values()):
            return False
        holders = [parquet_rows(generation, "kb_vectors"), *(s.rows for s in layer.values())]
        lacking = " or ".join(f"text_hash not in (select text_hash from {h})" for h in holders)
        query = f"select 1 from {parquet_rows(generation, 'kb_passages')} where {lacking} limit 1"
        try:
            return not database.sql(query).fetchall()
        except duckdb.Error:
            return False


class _VectorSession(Session):
    def __enter__(self) -> "_VectorSession":
        _ = self.vectors  # Its lock guards this session's database too.
        shutil.rmtree(self.database.parent, ignore_errors=True)
        self.database.parent.mkdir(parents=True)
        self._exit.callback(shutil.rmtree, self.database.parent, ignore_errors=True)
        Session.active = self
        return self

    @property
    def database(self) -> Path:
        return self.folder.work / "vectors" / super().database.name

    def prepare(self) -> None:
        """Its database is new, and it replaces no graph."""

    def extract(self, database: duckdb.DuckDBPyConnection, target: str, *, afresh: bool) -> None:
        """The passages are in the database already, and nothing else is read."""
