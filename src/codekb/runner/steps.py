"""The dbt project once it is compiled: a list of steps, each with its SQL and what it reads."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any

WORK = "codekb"
"""The name of the work database, which the compiled SQL spells out."""
RAW = "raw."
"""Starts the name of a raw table, among the inputs of a step."""
PREVIOUS = "previous."
BLOB_KEY = "blob_key"
HAS_FACTS = "has_facts"
"""In a step's `filters`, a call that stands for whether a file has rows in some raw table."""


@dataclass
class Step:
    """A seed, a model or a data test. Ephemeral models are part of their readers' SQL."""

    name: str
    kind: str
    """table, view, table_function, test, or python for the model that embeds."""
    sql: str
    needs: list[str] = field(default_factory=list)
    """The steps that must run first."""
    reads: dict[str, list[str]] = field(default_factory=dict)
    """The columns that it uses of each table and source, also through views."""
    filters: dict[str, str] = field(default_factory=dict)
    """For some of those tables, a condition that holds for all the rows that it uses."""
    only_joins_blobs: bool = False
    """Whether it uses a blob's key for nothing but to join raw tables."""
    columns: dict[str, str] = field(default_factory=dict)
    """The type of each of its own columns."""
    constraints: list[str] = field(default_factory=list)
    """What its contract asks of each row, as clauses of `create table`."""
    meta: dict[str, Any] = field(default_factory=dict)
    is_public: bool = False
    description: str = ""
    column_descriptions: dict[str, str] = field(default_factory=dict)
    parameters: str = ""
    """Those of a table function."""
    verdict: str = ""
    """For a test: SQL that gives its count of failures, and `pass`, `warn` or `fail`."""

    @property
    def key(self) -> str:
        """The expression that says which part of the table a row belongs to."""
        return str(self.meta.get("key", "file_id"))

    @property
    def has_key(self) -> bool:
        """Whether a part of it can be made again, and the rest kept."""
        return "key" in self.meta or "by_key" in self.meta

    @property
    def has_parquet(self) -> bool:
        is_relation = self.kind in ("table", "view")
        return self.is_public and is_relation and bool(self.meta.get("parquet", True))


@dataclass
class Project:
    version: str
    steps: dict[str, Step]
    """By name, each after those that it needs."""
    cached_sources: list[str]
    """The raw tables whose rows belong to a blob, and so never change."""

    @cached_property
    def public(self) -> list[Step]:
        return [step for step in self.steps.values() if step.is_public]

    def sliced_inputs(self, step: Step) -> Mapping[str, str]:
        """The inputs of which an update reads only some rows, each with its key."""
        given = step.meta.get("by_key", ())
        return given if isinstance(given, dict) else {n: self.steps[n].key for n in given}

    def without_views(self, sql: str) -> str:
        """The same query, with each view replaced by its own."""
        for step in reversed(self.steps.values()):
            if step.kind == "view":
                sql = sql.replace(relation(step.name), f"({step.sql}\n)")
        return sql

    def downstream(self, names: Iterable[str]) -> set[str]:
        """These steps, and all that need them."""
        found = set(names)
        for step in self.steps.values():
            if not found.isdisjoint(step.needs):
                found.add(step.name)
        return found

    def upstream(self, name: str) -> list[Step]:
        """That step and all that it needs, in the order of building."""
        found = {name}
        for step in reversed(self.steps.values()):
            if step.name in found:
                found.update(step.needs)
        return [step for step in self.steps.values() if step.name in found]

    def dump(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def load(cls, text: bytes) -> "Project":
        stored = json.loads(text)
        steps = {name: Step(**step) for name, step in stored["steps"].items()}
        return cls(stored["version"], steps, stored["cached_sources"])


def relation(name: str) -> str:
    """A step or a source, as dbt writes it into the SQL of its readers."""
    if name.startswith(RAW):
        return f"read_parquet(segments('{name.removeprefix(RAW)}'))"
    schema = "previous" if name.startswith(PREVIOUS) else "main"
    return f'"{WORK}"."{schema}"."{name.removeprefix(PREVIOUS)}"'


def column_list(names: Iterable[str]) -> str:
    return ", ".join('"' + name.replace('"', '""') + '"' for name in names)


def table_definition(step: Step, constraints: Sequence[str] = ()) -> str:
    """What follows the name in `create table`."""
    columns = (f"{column_list([name])} {type_}" for name, type_ in step.columns.items())
    return f"({', '.join([*columns, *constraints])})"
