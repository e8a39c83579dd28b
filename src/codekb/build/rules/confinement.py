"""Keep a project's Jinja from doing more than write SQL. It lasts until the process ends."""

import datetime
import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from dbt.adapters.base import BaseRelation
from dbt_common.exceptions import CompilationError
from jinja2.runtime import LoopContext, Undefined
from jinja2.sandbox import SandboxedEnvironment
from jinja2.utils import Cycler, Namespace

SCALARS = (str, int, float, type(None))
DATA = (
    *(*SCALARS, bytes, list, tuple, dict, set, frozenset, range, re.Pattern, re.Match),
    *(datetime.date, datetime.time, datetime.timedelta),
    *(Cycler, LoopContext, Namespace, Undefined, BaseRelation),
)
"""A template may use all that these have."""
HARMLESS = {
    *("dispatch", "quote", "quote_as_configured", "type", "escape_sql_string"),
    *("get", "require", "meta_get", "meta_require", "has_var"),
    *("Relation", "Column", "create", "translate_type", "string_type", "numeric_type"),
    *("fromisoformat", "strptime", "build_catalog_relation"),
}
"""What it may use of dbt's other objects, through which it could reach any file or database."""
CLOCK = ("now", "today", "utcnow")
WAYS_OUT = ("socket.", "subprocess.", "os.exec", "os.fork", "os.posix_spawn", "os.system")
WRITES = os.O_WRONLY | os.O_RDWR | os.O_CREAT


def confine_jinja() -> None:
    """Jinja's sandbox asks this method, which dbt leaves to allow nearly everything."""
    allows_attribute = SandboxedEnvironment.is_safe_attribute

    def is_safe_attribute(self: SandboxedEnvironment, obj: Any, attr: str, value: Any) -> bool:
        is_harmless = isinstance(obj, DATA) or isinstance(value, SCALARS) or attr in HARMLESS
        if attr in CLOCK or not is_harmless:
            raise CompilationError(
                f"Jinja may not use `{attr}` here, since the project is compiled once, "
                "with no database, no files and no clock"
            )
        return allows_attribute(self, obj, attr, value)

    SandboxedEnvironment.is_safe_attribute = is_safe_attribute  # type: ignore[method-assign]


def confine_process(folder: Path) -> None:
    """dbt makes paths from names in a project's YAML, so its own work must stay in `folder` too."""
    libraries = [Path(place).resolve() for place in sys.path]

    def require(path: Any, places: Sequence[Path]) -> None:
        if not isinstance(path, int):
            real = Path(os.path.realpath(os.fsdecode(path)))
            if not any(map(real.is_relative_to, places)):
                raise PermissionError(f"{real} lies outside the project")

    def audit(event: str, args: tuple[Any, ...]) -> None:
        if event == "open":
            require(args[0], [folder] if args[2] & WRITES else [folder, *libraries])
        elif event == "os.mkdir":
            require(args[0], [folder])
        elif event.startswith(WAYS_OUT):
            raise PermissionError(f"{event} is not allowed")

    sys.addaudithook(audit)
