"""How far a crawl may go."""

import math
from dataclasses import asdict, dataclass

from codekb.errors import InputError


@dataclass(frozen=True)
class Limits:
    max_pages: int = 2000
    max_depth: int = 25
    """Links followed from the first page."""
    max_size: float = 50
    """Megabytes in one response, after decompression."""
    timeout: float = 30
    """Seconds for one response."""
    max_time: float = 3600
    """Seconds for the whole crawl."""
    delay: float = 0.1
    """Seconds between requests, which are made one at a time."""

    def __post_init__(self) -> None:
        for name, value in asdict(self).items():
            may_be_zero = name in ("max_depth", "delay")
            if not math.isfinite(value) or value < 0 or (value == 0 and not may_be_zero):
                least = "0 or more" if may_be_zero else "above 0"
                raise InputError(f"--{name.replace('_', '-')} must be {least}, not {value}")

    @property
    def max_bytes(self) -> int:
        return int(self.max_size * 1_000_000)
