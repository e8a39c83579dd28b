"""tsconfig.json and jsconfig.json, as far as they say where an import leads."""

import json
from typing import Any

from codekb_extract.api import jsonc
from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.code.languages.typescript.tables import Option

FOLDER_OPTIONS = ("baseUrl", "outDir", "declarationDir", "rootDir")


def read_config(source: Source, facts: Facts) -> None:
    if b'"compilerOptions"' not in source.data and b'"extends"' not in source.data:
        return
    try:
        config = jsonc.loads(source.text)
    except json.JSONDecodeError as error:
        facts.problem(
            f"invalid JSON ({error.msg}); its import paths are not followed", error.lineno
        )
        return
    options = _section(config, "compilerOptions")
    _add(facts, "extends", None, config.get("extends") if isinstance(config, dict) else None)
    for option in FOLDER_OPTIONS:
        _add(facts, option, None, options.get(option))
    for pattern, targets in _section(options, "paths").items():
        _add(facts, "paths", pattern, targets)


def _section(parent: Any, key: str) -> dict[str, Any]:
    section = parent.get(key) if isinstance(parent, dict) else None
    return section if isinstance(section, dict) else {}


def _add(facts: Facts, option: str, pattern: str | None, given: Any) -> None:
    for position, value in enumerate(given if isinstance(given, list) else [given]):
        if isinstance(value, str):
            facts.add(Option(option, pattern, position, value.replace("\\", "/")))
        elif value is not None:
            facts.problem(f"`{option}` holds {json.dumps(value)[:40]} where a path belongs")
