"""Shortcuts in running the models."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from dbt.adapters.duckdb.impl import DuckDBAdapter
from dbt_common.clients import agate_helper
from dbt_common.events.base_types import BaseEvent
from dbt_common.events.event_manager import EventManager

from codekb.build.shortcuts.replacing import replaced


@contextmanager
def only_events(heard: Collection[str]) -> Iterator[None]:
    """dbt makes a protobuf message of each of its thousands of events, even with no log to fill."""
    fill, fire = BaseEvent.__init__, EventManager.fire_event

    def fill_if_heard(event: Any, *args: Any, **fields: Any) -> None:
        if type(event).__name__ in heard:
            fill(event, *args, **fields)

    def fire_if_heard(manager: Any, event: Any, *args: Any, **options: Any) -> None:
        if type(event).__name__ in heard:
            fire(manager, event, *args, **options)

    with (
        replaced(BaseEvent, "__init__", fill_if_heard),
        replaced(EventManager, "fire_event", fire_if_heard),
    ):
        yield


@contextmanager
def shared_result_types() -> Iterator[None]:
    """For the result of each statement, agate compiles its patterns for dates anew."""
    make_tester = cache(agate_helper.build_type_tester)

    def tester_once(text_columns: Collection[str], string_null_values: Any = ("null", "")) -> Any:
        return make_tester(frozenset(text_columns), string_null_values)

    with (
        replaced(agate_helper, "build_type_tester", tester_once),
        replaced(agate_helper, "empty_table", cache(agate_helper.empty_table)),
    ):
        yield


@contextmanager
def relations_by_name() -> Iterator[None]:
    """To find a model's relation, the adapter compares it part by part with every other."""
    match = DuckDBAdapter._make_match

    def match_namesakes(adapter: Any, relations: Any, database: str, schema: str, name: str) -> Any:
        namesakes = [each for each in relations if each.identifier.lower() == name.lower()]
        return match(adapter, namesakes, database, schema, name)

    with replaced(DuckDBAdapter, "_make_match", match_namesakes):
        yield
