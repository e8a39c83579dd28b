"""Read and check `codekb.toml`. Every setting is described in docs/settings.md."""

import difflib
import re
import tomllib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cache
from pathlib import Path
from typing import Any

from codekb_extract.api.decoding import decode
from codekb_extract.api.errors import InputError
from codekb_extract.files.zones import ZONES

FILE_NAME = "codekb.toml"
Check = tuple[str, Callable[[Any], bool]]

TEXT: Check = ("a string that is not empty", lambda v: isinstance(v, str) and bool(v.strip()))
TEXTS: Check = ("a list of strings", lambda v: isinstance(v, list) and all(map(TEXT[1], v)))
PATTERNS: Check = ("a list of gitignore patterns", lambda v: TEXTS[1](v) and _are_patterns(v))
COUNT: Check = ("a whole number above 0", lambda v: type(v) is int and v > 0)
INNER_PATH: Check = (
    "a path inside the repository",
    lambda v: TEXT[1](v) and not v.startswith("/") and not {"..", ".git"} & set(v.split("/")),
)
ENCODINGS: Check = (
    'an encoding such as "cp1251", or a table that gives one for each gitignore pattern',
    lambda v: (
        PATTERNS[1](list(v)) and all(map(_is_encoding, v.values()))
        if isinstance(v, dict)
        else _is_encoding(v)
    ),
)
PATHS_BY_RULE: Check = (
    "a table that gives each rule a list of gitignore patterns, none of which starts with ! or #",
    lambda v: (
        isinstance(v, dict)
        and all(PATTERNS[1](paths) and all(map(pattern_regex, paths)) for paths in v.values())
    ),
)


def _setting(key: str, check: Check, default: Any = None) -> Any:
    return field(default=default, metadata={"key": key, "check": check})


@dataclass(frozen=True)
class Settings:
    """One repository's settings."""

    repo: str | None = _setting("repo", TEXT)
    include: Sequence[str] = _setting("include", PATTERNS, ())
    exclude: Sequence[str] = _setting("exclude", PATTERNS, ())
    encoding: str | Mapping[str, str] | None = _setting("encoding", ENCODINGS)
    history: str | None = _setting("history", TEXT)
    url: str | None = _setting("url", TEXT)
    owner: str | None = _setting("owner", TEXT)
    owner_type: str | None = _setting(
        "owner_type", ('"user" or "organization"', lambda v: v in ("user", "organization"))
    )
    default_branch: str | None = _setting("default_branch", TEXT)
    forked_from: str | None = _setting("forked_from", TEXT)
    topics: Sequence[str] = _setting("topics", TEXTS, ())
    max_file_bytes: int = _setting("limits.max_file_bytes", COUNT, 5_000_000)
    parse_seconds: int = _setting("limits.parse_seconds", COUNT, 30)
    addons_path: str | None = _setting("odoo.addons_path", INNER_PATH)
    installed: Sequence[str] = _setting("odoo.installed", TEXTS, ())
    manifest_out: str = _setting("odoo.manifest_out", INNER_PATH, "reports/graphrag_manifest.json")
    allow_edits: Sequence[str] = _setting("odoo.allow_edits", PATTERNS, ())
    ignored_rules: Sequence[str] = _setting("findings.ignore", TEXTS, ())
    ignored_paths: Mapping[str, Sequence[str]] | None = _setting(
        "findings.ignore_paths", PATHS_BY_RULE
    )
    zones: Mapping[str, Sequence[str]] = field(default_factory=dict)

    def encoding_of(self, path: str) -> str | None:
        """The encoding that is set for `path`. The last pattern that matches it wins."""
        if self.encoding is None or isinstance(self.encoding, str):
            return self.encoding
        latest_first = reversed(list(self.encoding.items()))
        return next((name for pattern, name in latest_first if _matcher(pattern)(path)), None)


FIELDS = {f.metadata["key"]: f for f in fields(Settings) if f.metadata}
SECTIONS = ("findings", "limits", "odoo", "zones")


def load_settings(
    root: Path, kb_dir: Path | None = None, overrides: Mapping[str, str] | None = None
) -> Settings:
    """The repository's file, then the graph's, then `overrides`; the later one wins."""
    own = root / FILE_NAME
    if own.is_symlink() and not own.resolve().is_relative_to(root):
        raise InputError(f"{own} is a link to a file outside the repository")
    layers = [_checked(own, _read(own))]
    if kb_dir:
        shared = kb_dir / FILE_NAME
        document = _read(shared)
        each = _table(shared, "repositories", document.pop("repositories", {}))
        layers.append(_checked(shared, document))
        for key, table in each.items():
            layer = _checked(shared, _table(shared, f"repositories.{key}", table))
            if _names(key, root, kb_dir):
                layers.append(layer)
    zones = {kind: v for layer in layers for kind, v in layer.pop("zones", {}).items()}
    values = {name: value for layer in (*layers, overrides or {}) for name, value in layer.items()}
    return Settings(**values, zones=zones)


def unused_tables(kb_dir: Path, roots: Sequence[Path]) -> list[str]:
    """A warning for each table of the graph's file that names none of these repositories."""
    shared = kb_dir / FILE_NAME
    return [
        f"{shared}: no repository has the folder name or path {key!r}, so its settings are unused"
        for key in _table(shared, "repositories", _read(shared).get("repositories", {}))
        if not any(_names(key, root, kb_dir) for root in roots)
    ]


def path_matcher(patterns: Iterable[str]) -> Callable[[str], bool]:
    """Tells whether a repository-relative path matches these gitignore patterns."""
    from pathspec import GitIgnoreSpec

    return GitIgnoreSpec.from_lines(patterns).match_file


def pattern_regex(pattern: str) -> str | None:
    """One gitignore pattern as a regular expression; None for a comment or a negation."""
    from pathspec.patterns.gitwildmatch import GitWildMatchPattern

    regex, includes = GitWildMatchPattern.pattern_to_regex(pattern)
    return regex if includes else None


@cache
def _matcher(pattern: str) -> Callable[[str], bool]:
    return path_matcher([pattern])


def _is_encoding(name: Any) -> bool:
    """Python also has codecs that are no character sets, such as zlib and idna."""
    try:
        return bool(b"\xff\xff\xff\xff".decode(name, "replace"))
    except (LookupError, TypeError, ValueError):
        return False


def _names(key: str, root: Path, kb_dir: Path) -> bool:
    return key == root.name or (kb_dir / key).resolve() == root


def _are_patterns(patterns: list[str]) -> bool:
    try:
        path_matcher(patterns)
    except (ValueError, re.error):
        return False
    return True


def _read(file: Path) -> dict[str, Any]:
    try:
        decoded = decode(file.read_bytes())
        if not decoded:
            raise InputError(f"{file} is not a text file")
        return tomllib.loads(decoded.text.replace("\r\n", "\n").replace("\r", "\n"))
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except (OSError, tomllib.TOMLDecodeError) as error:
        raise InputError(f"{file}: {getattr(error, 'strerror', error)}") from None


def _table(file: Path, key: str, value: Any) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise InputError(f"{file}: {key} must be a table, as in [{key}]")
    return value


def _checked(file: Path, document: dict[str, Any]) -> dict[str, Any]:
    """The document's values by field name, each checked."""
    flat = {key: value for key, value in document.items() if key not in SECTIONS}
    for section in SECTIONS:
        entries = _table(file, section, document.get(section, {}))
        flat |= {f"{section}.{key}": value for key, value in entries.items()}
    checks = {key: f.metadata["check"] for key, f in FIELDS.items()}
    checks |= {f"zones.{zone.addon_kind}": PATTERNS for zone in ZONES}
    values: dict[str, Any] = {"zones": {}}
    for key, value in flat.items():
        if key not in checks:
            near = difflib.get_close_matches(key, checks, n=1)
            hint = f"did you mean {near[0]}?" if near else f"the settings are {', '.join(checks)}"
            raise InputError(f"{file}: unknown setting {key!r}; {hint}")
        wanted, fits = checks[key]
        if not fits(value):
            raise InputError(f"{file}: {key} must be {wanted}, not {value!r}")
        if key in FIELDS:
            values[FIELDS[key].name] = value
        elif not all(map(pattern_regex, value)):
            raise InputError(f"{file}: {key} takes no pattern that starts with ! or #")
        else:
            values["zones"][key.removeprefix("zones.")] = value
    return values
