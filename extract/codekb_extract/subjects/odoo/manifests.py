"""A module's manifest, read as a literal and never run."""

import ast
import re
import warnings
from typing import Any

from codekb_extract.api.facts import Facts, Problem
from codekb_extract.api.source import Source
from codekb_extract.subjects.odoo.literals import as_integer, as_text, as_texts
from codekb_extract.subjects.odoo.tables import AssetDirective, Manifest, Mention

DEFAULT_SEQUENCE = 100
PLAIN_DIRECTIVES = ("append", "prepend", "remove", "include")
TARGETED_DIRECTIVES = ("after", "before", "replace")
SERIES = re.compile(r"(?:saas~)?([7-9]|[1-9]\d)\.\d+\.\d+\.\d+")
OCA_AUTHOR = re.compile(r"Odoo\s+Community\s+Association")
OCA_WEBSITE = re.compile(r"github\.com/oca/([\w-]*)|odoo-community\.org", re.IGNORECASE)
ODOO_AUTHOR = re.compile(r"Odoo( S\.?A\.?)?$")
Lines = dict[tuple[object, object], int]
"""The line of each string in a manifest, by the nearest key above it and the string itself."""


def read_manifest(source: Source, facts: Facts) -> None:
    earlier_problems = len(facts.rows[Problem])
    entries, body = _literal_entries(source.text, facts)
    lines = _lines(body)

    def names(role: str, *keys: str) -> list[str]:
        found = {name: key for key in keys for name in _names(entries, key, facts)}
        for name, key in found.items():
            facts.add(Mention(0, role, name, lines.get((key, name), 1)))
        return list(found)

    version = entries.get("version")
    version = str(version) if isinstance(version, int | float) else as_text(version)
    series = SERIES.match(version or "")
    author = ", ".join(as_texts(entries.get("author")))
    website = as_text(entries.get("website")) or ""
    oca_page = OCA_WEBSITE.search(website)
    sequence = as_integer(entries.get("sequence"))
    facts.add(
        Manifest(
            title=as_text(entries.get("name")),
            version=version,
            author=author or None,
            category=as_text(entries.get("category")),
            summary=" ".join((as_text(entries.get("summary")) or "").split()) or None,
            license=as_text(entries.get("license")),
            depends=names("dependency", "depends"),
            data=names("data_file", "init_xml", "update_xml", "data"),
            demo=names("data_file", "demo_xml", "demo"),
            sequence=DEFAULT_SEQUENCE if sequence is None else sequence,
            is_installable=bool(entries.get("installable", True)),
            is_application=bool(entries.get("application")),
            is_whole=len(facts.rows[Problem]) == earlier_problems,
            series=int(series[1]) if series else None,
            publisher=_publisher(author, website, entries.get("license"), bool(series)),
            oca_repository=oca_page[1].lower() if oca_page and oca_page[1] else None,
            installed_with=_installed_with(entries),
        )
    )
    _report_repeated_keys(body, facts)
    _add_assets(entries.get("assets") or {}, lines, facts)
    for position, path in enumerate(_names(entries, "qweb", facts)):
        line = lines.get(("qweb", path), 1)
        facts.add(AssetDirective("qweb", position, line, "web.assets_qweb", "append", path))


def _installed_with(entries: dict[Any, Any]) -> list[str] | None:
    """A module for certain countries also needs a company there, which only a database has."""
    triggers = entries.get("auto_install")
    if entries.get("countries"):
        return None
    if isinstance(triggers, list | tuple | set):
        return as_texts(triggers)
    return as_texts(entries.get("depends")) if triggers else None


def _report_repeated_keys(dictionary: ast.Dict, facts: Facts) -> None:
    """Python keeps the last of two equal keys, so what the first one holds is lost."""
    seen: dict[object, ast.expr] = {}
    for key, value in zip(dictionary.keys, dictionary.values, strict=True):
        if isinstance(key, ast.Constant):
            if key.value in seen and ast.dump(seen[key.value]) != ast.dump(value):
                reason = f"the manifest repeats the key {key.value!r}, and Odoo reads only the last"
                facts.problem(reason, key.lineno)
            seen[key.value] = value
        if isinstance(value, ast.Dict):
            _report_repeated_keys(value, facts)


def _publisher(author: str, website: str, licence: object, states_series: bool) -> str | None:
    """A shop's module may keep one mark of the module that it was modelled on, so all must fit."""
    if OCA_AUTHOR.search(author) and (not website or OCA_WEBSITE.search(website)):
        return "oca"
    is_by_odoo = not author or ODOO_AUTHOR.match(author)
    return "core" if licence == "OEEL-1" and is_by_odoo and not states_series else None


def _literal_entries(text: str, facts: Facts) -> tuple[dict[Any, Any], ast.Dict]:
    """The manifest's entries, less those that only running it could tell, and their syntax."""
    try:
        with warnings.catch_warnings(action="ignore"):
            body = ast.parse(text.lstrip(" \t"), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        cause = getattr(error, "msg", None) or "it cannot be parsed"
        facts.problem(
            f"the manifest is not a literal: {cause}", getattr(error, "lineno", 0) or None
        )
        return {}, ast.Dict([], [])
    if not isinstance(body, ast.Dict):
        facts.problem("the manifest is not a literal dictionary", body.lineno)
        return {}, ast.Dict([], [])
    entries = {}
    for key, value in zip(body.keys, body.values, strict=True):
        try:
            entries[ast.literal_eval(key or value)] = ast.literal_eval(value)
        except (ValueError, TypeError, RecursionError):
            which = f"entry {key.value!r}" if isinstance(key, ast.Constant) else "entry here"
            facts.problem(
                f"the manifest's {which} is not a literal, and was left out", value.lineno
            )
    return entries, body


def _lines(dictionary: ast.Dict) -> Lines:
    lines: Lines = {}
    for key, value in zip(dictionary.keys, dictionary.values, strict=True):
        if isinstance(value, ast.Dict):
            lines |= _lines(value)
        elif isinstance(key, ast.Constant):
            for node in ast.walk(value):
                if isinstance(node, ast.Constant):
                    lines.setdefault((key.value, node.value), node.lineno)
    return lines


def _names(entries: dict[Any, Any], key: str, facts: Facts) -> list[str]:
    value = entries.get(key) or []
    names = [name for name in as_texts(value) if name]
    if not isinstance(value, list | tuple | set) or len(names) != len(value):
        facts.problem(f"the manifest's entry {key!r} is not a list of names")
    return names


def _add_assets(bundles: object, lines: Lines, facts: Facts) -> None:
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
            line = lines.get((bundle, parts[1]), 1)
            facts.add(AssetDirective("manifest", position, line, as_text(bundle), *parts))
