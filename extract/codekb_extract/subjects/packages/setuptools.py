"""setup.cfg and setup.py. The script is never run: only its literal arguments are read."""

import ast
import configparser
import re
import warnings
from collections import Counter
from typing import Any

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.packages.formats import Section, add_entry
from codekb_extract.subjects.packages.pep508 import add_requirements
from codekb_extract.subjects.packages.tables import Manifest
from codekb_extract.subjects.packages.urls import repository_url

SOURCE_LABELS = ("source", "sourcecode", "repository", "code", "github", "gitlab")
REQUIREMENT_LISTS = ("install_requires", "extras_require", "tests_require")
QUOTED = re.compile(r"""\A(["'])([^"']*)\1\Z""")
SETUP_IMPORT = re.compile(r"\b(setuptools|distutils|skbuild)\b")


def read_config(source: Source, facts: Facts) -> None:
    parser = configparser.ConfigParser(
        interpolation=None, strict=False, inline_comment_prefixes="#"
    )
    try:
        parser.read_string(source.text)
    except configparser.Error as error:
        facts.problem(f"not a valid setup.cfg: {' '.join(error.message.split()):.120}")
        return
    sections = {name.lower(): dict(parser[name]) for name in parser.sections()}
    written = sections.get("metadata", {}) | sections.get("options", {})
    # `attr:` and `file:` fetch a value from elsewhere.
    options = {
        key.replace("-", "_"): QUOTED.sub(r"\2", value)
        for key, value in written.items()
        if key.replace("-", "_") in REQUIREMENT_LISTS or not value.startswith(("attr:", "file:"))
    }
    if "name" not in options and "options" not in sections:
        return
    mappings = {key: _mapping(options.get(key, "")) for key in ("package_dir", "project_urls")}
    extras = {"extras_require": sections.get("options.extras_require")}
    folder = sections.get("options.packages.find", {}).get("where")
    _add_setup(facts, Section(options | mappings | extras, facts), [folder] if folder else [])


def read_script(source: Source, facts: Facts) -> None:
    if not SETUP_IMPORT.search(source.text):
        return
    try:
        with warnings.catch_warnings(action="ignore"):
            module = ast.parse(source.text)
    except SyntaxError as error:
        facts.problem(f"its call of setup() was not read: {error.msg}", error.lineno)
        return
    calls = _calls(module, "setup")
    if not calls:
        return
    constants = {
        target.id: statement.value
        for statement in module.body
        if isinstance(statement, ast.Assign)
        for target in statement.targets
        if isinstance(target, ast.Name)
    }
    changed = _changed_names(module)
    options = {}
    for name, value in _arguments(calls[0], constants):
        options[name] = _literal(value, constants)
        used = {node.id for node in ast.walk(value) if isinstance(node, ast.Name)}
        if name in REQUIREMENT_LISTS and options[name] is None:
            facts.problem(f"{name} is computed, so it was not read", value.lineno)
        elif name in REQUIREMENT_LISTS and used & changed:
            facts.problem(f"the script changes {name}, so it was only partly read", value.lineno)
    for keyword in calls[0].keywords:
        spread = getattr(keyword.value, "id", None)
        if not keyword.arg and (spread in changed or not _entries(keyword.value, constants)):
            facts.problem("some arguments of setup() are computed, and not read", keyword.lineno)
    searches = _calls(module, "find_packages", "find_namespace_packages")
    places = [node for call in searches for node in call.args[:1]]
    places += [k.value for call in searches for k in call.keywords if k.arg == "where"]
    folders = [_literal(place, constants) for place in places]
    _add_setup(facts, Section(options, facts), [f for f in folders if isinstance(f, str)])


def add_source_roots(facts: Facts, package_dir: Section, folders: list[str]) -> None:
    """The roots that a manifest sets, then the usual two. SQL keeps those that hold code."""
    for package in package_dir:
        add_entry(facts, "source_root", package, package_dir.text(package) or ".")
    for folder in (*folders, "src", "."):
        add_entry(facts, "source_root", "", folder.strip())


def source_url(urls: Section) -> str | None:
    """The address, among a project's labelled ones, of its repository."""
    by_label = {re.sub(r"[\W_]", "", label.lower()): urls.text(label) for label in urls}
    return repository_url(next(filter(None, map(by_label.get, SOURCE_LABELS)), None))


def _add_setup(facts: Facts, options: Section, folders: list[str]) -> None:
    keywords = ",".join(options.texts("keywords"))
    facts.add(
        Manifest(
            "pypi",
            "project",
            name=options.text("name"),
            version=options.text("version"),
            url=source_url(options.section("project_urls")),
            topics=re.findall(r"[^,\s][^,\n]*" if "," in keywords else r"\S+", keywords),
        )
    )
    add_source_roots(facts, options.section("package_dir"), folders)
    add_requirements(facts, _lines(options, "install_requires"))
    add_requirements(facts, _lines(options, "tests_require"), "test")
    extras = options.section("extras_require")
    for key in extras:
        # A key such as `:python_version < "3"` is a marker with no extra.
        extra = key.partition(":")[0] or None
        add_requirements(facts, _lines(extras, key), extra, is_optional=bool(extra))


def _lines(options: Section, key: str) -> list[str]:
    """A list is given as one, as lines, on one line with `;` between packages, or as files."""
    separator = r"\n|;(?!\s*\(?\s*(?:python|platform|sys|os|implementation)[_.]|\s*extra\b)"
    lines = []
    for text in options.texts(key):
        if text.startswith("file:"):
            lines += [f"-r {file.strip()}" for file in text.removeprefix("file:").split(",")]
        else:
            lines += re.split(separator, text)
    return lines


def _mapping(text: str) -> dict[str, str]:
    pairs = (line.partition("=") for line in re.split(r"[\n,]", text) if "=" in line)
    return {key.strip(): value.strip() for key, _, value in pairs}


def _calls(module: ast.Module, *names: str) -> list[ast.Call]:
    calls = (node for node in ast.walk(module) if isinstance(node, ast.Call))
    return [c for c in calls if getattr(c.func, "id", getattr(c.func, "attr", None)) in names]


def _arguments(call: ast.Call, constants: dict[str, ast.expr]) -> list[tuple[str, ast.expr]]:
    """A call's named arguments, with those that `**` spreads."""
    found = []
    for keyword in call.keywords:
        found += (
            [(keyword.arg, keyword.value)] if keyword.arg else _entries(keyword.value, constants)
        )
    return found


def _entries(node: ast.expr, constants: dict[str, ast.expr]) -> list[tuple[str, ast.expr]]:
    match constants.get(node.id) if isinstance(node, ast.Name) else node:
        case ast.Dict(keys=keys, values=values) if None not in keys:
            return [(str(_literal(k, {})), v) for k, v in zip(keys, values, strict=True)]
        case ast.Call(func=ast.Name(id="dict"), args=[], keywords=given) if all(
            k.arg for k in given
        ):
            return [(str(keyword.arg), keyword.value) for keyword in given]
    return []


def _changed_names(module: ast.Module) -> set[str]:
    """The variables that are assigned twice, or whose list or dict is altered."""
    assigned: Counter[str] = Counter()
    for node in ast.walk(module):
        match node:
            case (
                (ast.Name(ctx=ast.Store()) as target)
                | ast.Subscript(value=target, ctx=ast.Store())
                | ast.Attribute(value=target, attr="append" | "extend" | "insert" | "update")
            ):
                assigned.update(n.id for n in ast.walk(target) if isinstance(n, ast.Name))
    return {name for name, count in assigned.items() if count > 1}


def _literal(node: ast.expr | None, constants: dict[str, ast.expr]) -> Any:
    """The value of literals, the script's constants and sums of lists. None for all else."""
    match node:
        case ast.Constant(value=str(text)):
            return text
        case ast.Name(id=name) if name in constants:
            return _literal(constants[name], {k: v for k, v in constants.items() if k != name})
        case ast.List(elts=items) | ast.Tuple(elts=items):
            values = [_literal(item, constants) for item in items]
            return None if None in values else values
        case ast.Dict(keys=keys, values=items):
            names = [_literal(key, constants) for key in keys]
            values = [_literal(item, constants) for item in items]
            return (
                None if None in names + values else dict(zip(map(str, names), values, strict=True))
            )
        case ast.BinOp(left=left, op=ast.Add(), right=right):
            first, second = _literal(left, constants), _literal(right, constants)
            return first + second if isinstance(first, list) and isinstance(second, list) else None
    return None
