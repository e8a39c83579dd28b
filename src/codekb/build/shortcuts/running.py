"""Shortcuts in running the models."""

from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from dbt.adapters.duckdb.environments.local import LocalEnvironment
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


def no_checkpoint() -> AbstractContextManager[None]:
    """Leave the tables in the work database's log, for whoever opens it next, if anyone does."""

    def leave_in_log(environment: Any) -> None:
        if environment.conn:
            environment.conn.execute("pragma disable_checkpoint_on_shutdown")

    return replaced(LocalEnvironment, "checkpoint", leave_in_log)
