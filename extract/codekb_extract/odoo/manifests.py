"""A module's manifest, read as a literal and never run."""

import ast
import warnings
from typing import Any

from codekb_extract.facts import Facts, Problem
from codekb_extract.odoo.literals import as_integer, as_text, as_texts
from codekb_extract.odoo.tables import AssetDirective, Manifest
from codekb_extract.source import Source

DEFAULT_SEQUENCE = 100
PLAIN_DIRECTIVES = ("append", "prepend", "remove", "include")
TARGETED_DIRECTIVES = ("after", "before", "replace")


def read_manifest(source: Source, facts: Facts) -> None:
    earlier_problems = len(facts.rows[Problem])
    entries = _literal_entries(source.text, facts)

    def names(*keys: str) -> list[str]:
        return list(dict.fromkeys(name for key in keys for name in _names(entries, key, facts)))

    version = entries.get("version")
    sequence = as_integer(entries.get("sequence"))
    facts.add(
        Manifest(
            title=as_text(entries.get("name")),
            version=str(version) if isinstance(version, int | float) else as_text(version),
            author=", ".join(as_texts(entries.get("author"))) or None,
            category=as_text(entries.get("category")),
            summary=" ".join((as_text(entries.get("summary")) or "").split()) or None,
            license=as_text(entries.get("license")),
            depends=names("depends"),
            data=names("init_xml", "update_xml", "data"),
            demo=names("demo_xml", "demo"),
            qweb=names("qweb"),
            sequence=DEFAULT_SEQUENCE if sequence is None else sequence,
            is_installable=bool(entries.get("installable", True)),
            is_application=bool(entries.get("application")),
            is_whole=len(facts.rows[Problem]) == earlier_problems,
        )
    )
    _add_assets(entries.get("assets") or {}, facts)


def _literal_entries(text: str, facts: Facts) -> dict[Any, Any]:
    """The manifest's entries, less those that only running it could tell."""
    try:
        with warnings.catch_warnings(action="ignore"):
            body = ast.parse(text.lstrip(" \t"), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        cause = getattr(error, "msg", None) or "it cannot be parsed"
        facts.problem(
            f"the manifest is not a literal: {cause}", getattr(error, "lineno", 0) or None
        )
        return {}
    if not isinstance(body, ast.Dict):
        facts.problem("the manifest is not a literal dictionary", body.lineno)
        return {}
    entries = {}
    for key, value in zip(body.keys, body.values, strict=True):
        try:
            entries[ast.literal_eval(key or value)] = ast.literal_eval(value)
        except (ValueError, TypeError, RecursionError):
            which = f"entry {key.value!r}" if isinstance(key, ast.Constant) else "entry here"
            facts.problem(
                f"the manifest's {which} is not a literal, and was left out", value.lineno
            )
    return entries


def _names(entries: dict[Any, Any], key: str, facts: Facts) -> list[str]:
    value = entries.get(key) or []
    names = [name for name in as_texts(value) if name]
    if not isinstance(value, list | tuple | set) or len(names) != len(value):
        facts.problem(f"the manifest's entry {key!r} is not a list of names")
    return names


def _add_assets(bundles: object, facts: Facts) -> None:
    if not isinstance(bundles, dict):
        facts.problem("the manifest's entry 'assets' is not a dictionary of bundles")
        return
    for bundle, commands in bundles.items():
        if not isinstance(bundle, str) or not isinstance(commands, list | tuple | set):
            facts.problem(f"the manifest's bundle {bundle!r} is not a list of assets")
            continue
        ordered = sorted(commands, key=repr) if isinstance(commands, set) else commands
        for position, command in enumerate(ordered):
            match as_texts(command):
                case [path] if isinstance(command, str):
                    parts: tuple[str, str, str | None] = ("append", path, None)
                case [directive, path] if directive in PLAIN_DIRECTIVES:
                    parts = (directive, path, None)
                case [directive, target, path] if directive in TARGETED_DIRECTIVES:
                    parts = (directive, path, target)
                case _:
                    facts.problem(f"the bundle {bundle!r} has an unknown directive: {command!r}")
                    continue
            facts.add(AssetDirective("manifest", position, as_text(bundle), *parts))
