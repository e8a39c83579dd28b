"""Progress for a log, where one line cannot be kept up to date."""

import sys
import time
from collections.abc import Callable

SECONDS_APART = 30


def now_and_then() -> Callable[[str], None]:
    """A function that prints what it is told, but only after a long silence."""
    last = time.monotonic()

    def tell(text: str) -> None:
        nonlocal last
        if time.monotonic() - last > SECONDS_APART:
            last = time.monotonic()
            print(text, file=sys.stderr)

    return tell
