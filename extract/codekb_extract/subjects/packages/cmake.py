"""CMake's files, and the compilation database that it and other build tools write."""

import json
import re
import shlex
from collections.abc import Iterator
from typing import NamedTuple

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.packages.tables import IncludeFolder, Manifest, Requirement

TOKEN = re.compile(
    r'#\[(=*)\[.*?\]\1\]|#[^\n]*|\[(=*)\[.*?\]\2\]|"(?:[^"\\]|\\.)*"|[()]|[^\s()"#]+', re.DOTALL
)
VARIABLE = re.compile(r"\$\{([\w.+-]+)\}")
BUILD_INTERFACE = re.compile(r"\$<BUILD_INTERFACE:([^<>]*)>")
OWN_FOLDER = re.compile(r"\$\{CMAKE_CURRENT_(?:SOURCE|LIST)_DIR\}")
TOP_FOLDER = re.compile(r"\$\{[\w-]+_SOURCE_DIR\}")
SCOPES = frozenset({"AFTER", "BEFORE", "SYSTEM", "INTERFACE", "PUBLIC", "PRIVATE"})
INCLUDE_OPTION = re.compile(r"(?:-I|-isystem|-iquote|/I)(.*)")
CPM_ADDRESS = re.compile(r"(?:gh|gl|bb):[^/]+/([^@#]+)(?:[@#]([^#]+))?.*")
MAX_VALUES = 1000
"""A variable that is set from itself again and again would double each time."""


class Command(NamedTuple):
    line: int
    name: str
    arguments: list[str]


def read_lists(source: Source, facts: Facts) -> None:
    """CMakeLists.txt. One with no `project` is part of the project above it."""
    if not _read(source, facts, may_be_project=True):
        _add_role(facts)


def read_script(source: Source, facts: Facts) -> None:
    _read(source, facts, may_be_project=False)
    _add_role(facts)


def _add_role(facts: Facts) -> None:
    if facts.rows.get(Requirement):
        facts.add(Manifest("cmake", "requirements"))


def _read(source: Source, facts: Facts, *, may_be_project: bool) -> bool:
    is_project = False
    for line, name, arguments in _expanded(source):
        first = arguments[0] if arguments else ""
        if name == "project" and first and may_be_project and not is_project:
            is_project = True
            version, url = _option(arguments, "VERSION"), _option(arguments, "HOMEPAGE_URL")
            facts.add(Manifest("cmake", "project", _known(first), version, url=url))
        elif name in ("include_directories", "target_include_directories"):
            for folder in arguments[name.startswith("target") :]:
                _add_folder(facts, folder)
        elif requirement := _requirement(name, arguments):
            if _known(requirement.name):
                facts.add(requirement._replace(line=line))
            else:
                facts.problem(f"only a run of CMake can tell what {requirement.name:.80} is", line)
    return is_project


def _requirement(command: str, arguments: list[str]) -> Requirement | None:
    name, *rest = arguments or [""]
    if command in ("find_package", "find_dependency") and name:
        version = rest[0] if rest and rest[0][:1].isdigit() else None
        is_optional = command == "find_package" and "REQUIRED" not in rest
        return Requirement(name, version, is_optional=is_optional)
    if command == "cpmaddpackage" and (address := CPM_ADDRESS.fullmatch(name)):
        return Requirement(address[1], address[2])
    if command in ("fetchcontent_declare", "externalproject_add", "cpmaddpackage") and name:
        version = _option(arguments, "VERSION") or _option(arguments, "GIT_TAG")
        url = _option(arguments, "GIT_REPOSITORY")
        return Requirement(_option(arguments, "NAME") or name, version, url=url)
    return None


def _option(arguments: list[str], keyword: str) -> str | None:
    return _known(arguments[arguments.index(keyword) + 1]) if keyword in arguments[:-1] else None


def _known(value: str) -> str | None:
    return None if "$" in value else value


def _add_folder(facts: Facts, written: str) -> None:
    folder = BUILD_INTERFACE.sub(r"\1", written)
    origin = "top" if TOP_FOLDER.match(folder) and not OWN_FOLDER.match(folder) else "own"
    folder = TOP_FOLDER.sub(".", OWN_FOLDER.sub(".", folder, count=1), count=1)
    if _known(folder) and folder not in SCOPES and not folder.startswith("/"):
        facts.add(IncludeFolder(folder, origin))


def _expanded(source: Source) -> Iterator[Command]:
    """Each command, with the values that the file itself has given its variables."""
    variables: dict[str, str] = {}
    for line, name, written in _commands(source):
        joined = VARIABLE.sub(lambda use: variables.get(use[1], use[0]), ";".join(written))
        arguments = [argument for argument in joined.split(";") if argument][:MAX_VALUES]
        if name == "set" and arguments:
            values = arguments[1 : arguments.index("CACHE") if "CACHE" in arguments else None]
            variables[arguments[0]] = ";".join(values)[: MAX_VALUES * 10]
        elif name == "project" and arguments:
            variables["PROJECT_NAME"] = arguments[0]
        yield Command(line, name, arguments)


def _commands(source: Source) -> Iterator[Command]:
    command, depth = Command(0, "", []), 0
    for match in TOKEN.finditer(source.data.decode("latin-1")):
        token = match[0].encode("latin-1").decode(errors="replace")
        if token in ("(", ")"):
            depth = max(depth + (1 if token == "(" else -1), 0)
            if not depth:
                yield command
        elif token[0] == "#":
            continue
        elif depth:
            command.arguments.append(token.strip('"'))
        else:
            command = Command(source.line_of(match.start()), token.lower(), [])


def read_database(source: Source, facts: Facts) -> None:
    """compile_commands.json, whose folders are those of the machine that wrote it."""
    folders: dict[str, None] = {}
    try:
        for entry in json.loads(source.text):
            words = entry.get("arguments") or shlex.split(entry["command"].replace("\\", "/"))
            for word, following in zip(words, [*words[1:], ""], strict=True):
                if option := INCLUDE_OPTION.fullmatch(word):
                    folder = (option[1] or following).replace("\\", "/")
                    is_absolute = folder.startswith("/") or folder[1:2] == ":"
                    folders[folder if is_absolute else f"{entry['directory']}/{folder}"] = None
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        facts.problem(f"not a valid compilation database: {error!a:.100}")
    for folder in folders:
        facts.add(IncludeFolder(folder, "absolute"))
