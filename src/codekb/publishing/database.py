"""The published `kb.duckdb`: the public models, under names that work wherever the file is."""

from collections.abc import Sequence
from pathlib import Path

from duckdb import DuckDBPyConnection

from codekb.quoting import identifier, literal
from codekb.runner.steps import WORK, Step, relation, table_definition

PUBLISHED = "published"
"""Its name while it is being written."""


def attach(database: DuckDBPyConnection, file: Path) -> None:
    # Nothing reads a generation that was cut short, so it needs no log to recover from.
    # An older format would drop `materialized` from the table functions' CTEs.
    options = "storage_version 'v1.5.0', recovery_mode no_wal_writes"
    database.execute(f"attach {literal(file)} as {PUBLISHED} ({options})")


def save(database: DuckDBPyConnection) -> None:
    database.execute(f"checkpoint {PUBLISHED}; detach {PUBLISHED}")


def published_table(step: Step) -> str:
    return f"{PUBLISHED}.main.{identifier(step.name)}"


def holds_rows(step: Step, public: Sequence[Step]) -> bool:
    """A view of a model that is not public has nothing to stand on, so its rows are copied."""
    if step.kind == "view":
        return f"{identifier(WORK)}." in _portable(step, public)
    return step.kind == "table"


def declare(database: DuckDBPyConnection, public: Sequence[Step]) -> None:
    """Create each of the public models. The tables are empty."""
    statements = []
    for step in public:
        name, body = identifier(step.name), _portable(step, public)
        if step.kind == "table_function":
            kind = "macro table"
            statements.append(f"create macro {name}({step.parameters}) as table ({body}\n)")
        else:
            kind = "table" if holds_rows(step, public) else "view"
            definition = table_definition(step) if kind == "table" else f"as {body}\n"
            statements.append(f"create {kind} {name} {definition}")
            statements += [
                f"comment on column {name}.{identifier(column)} is {literal(text)}"
                for column, text in step.column_descriptions.items()
                if column in step.columns
            ]
        statements.append(f"comment on {kind} {name} is {literal(step.description)}")
    with database.cursor() as cursor:
        cursor.execute(f"use {PUBLISHED}; begin; {';'.join(statements)}; commit")


def _portable(step: Step, public: Sequence[Step]) -> str:
    """ref() spells out the work database, but the file must work under any name."""
    body = step.sql
    for other in public:
        # Without its schema, the name could be taken for that of a CTE.
        body = body.replace(relation(other.name), f"main.{identifier(other.name)}")
    return body
