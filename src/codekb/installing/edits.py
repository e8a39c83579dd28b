"""What installing or undoing would change in an agent's files."""

import json
import os
import re
import shutil
import tempfile
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import tomlkit

from codekb.errors import InputError
from codekb.installing.clients import ARGUMENTS, Client
from codekb.installing.json_members import with_member, without_member
from codekb_extract.api import jsonc

NAME = "codekb"
START, END = "<!-- codekb: start -->", "<!-- codekb: end -->"
GUIDANCE = f"""\
{START}
The codekb tools answer from a graph of the repository, so try them before grep.
Start a task with `context`. Use `callers` or `impact` before you change a symbol,
and `review` before you finish.
{END}
"""
OWN_BLOCK = re.compile(rf"(?:\r?\n)?{START}.*?{END}(?:\r?\n)?", re.S)
BOM = "\ufeff"


class Edit(NamedTuple):
    file: Path
    shown: str
    """What is added or removed. The rest of the file may hold secrets."""
    text: str | None
    """The new content. None leaves the file as it is, and an empty one deletes it."""


def edits_for(client: Client, *, undoes: bool) -> Iterator[Edit]:
    text = _read(client.settings)
    if edit := _server(client, text.removeprefix(BOM), undoes):
        yield edit._replace(text=edit.text and BOM * text.startswith(BOM) + edit.text)
    if client.guidance:
        text = _read(client.guidance)
        if undoes and OWN_BLOCK.search(text):
            rest = OWN_BLOCK.sub("", text)
            yield Edit(client.guidance, GUIDANCE, "" if rest == client.front_matter else rest)
        elif not undoes and GUIDANCE not in text.replace("\r\n", "\n"):
            rest = OWN_BLOCK.sub("", text) or client.front_matter
            yield Edit(client.guidance, GUIDANCE, rest + "\n" * bool(rest) + GUIDANCE)


def apply(edit: Edit) -> None:
    """A link keeps leading to its file, and the file keeps its permissions."""
    file = edit.file.resolve()
    if edit.text == "" and not edit.file.is_symlink():
        file.unlink()
    elif edit.text is not None:
        file.parent.mkdir(parents=True, exist_ok=True)
        descriptor, draft = tempfile.mkstemp(dir=file.parent)
        with open(descriptor, "wb") as stream:
            stream.write(edit.text.encode())
        if file.exists():
            shutil.copymode(file, draft)
        os.replace(draft, file)


def _server(client: Client, text: str, undoes: bool) -> Edit | None:
    file, keys = client.settings, (client.section, NAME)
    is_toml = file.suffix == ".toml"
    servers = _parsed(file, text).get(client.section, {})
    if not isinstance(servers, dict):
        raise InputError(f"{client.section} in {file} is no list of servers by name")
    old = servers.get(NAME)
    if NAME in servers and not _is_own(old):
        return Edit(file, f"It has a server named {NAME} that you wrote, which stays.", None)
    if (old is None) if undoes else (old is not None and old | client.server == old):
        return None
    new = None if undoes else (old or {}) | client.server
    if is_toml:
        text = _with_table(text, client.section, new)
    else:
        text = without_member(text, keys if len(servers) > 1 else keys[:1]) if old else text
        text = with_member(text if text.strip() else "{}\n", keys, new) if new else text
    if _parsed(file, text).get(client.section, {}).get(NAME) != new:
        raise InputError(f"{file} is laid out in a way that codekb cannot edit")
    is_empty = text.strip() in ("", "{}") and not file.is_symlink()
    return Edit(file, f"{'.'.join(keys)} = {json.dumps(client.server)}", "" if is_empty else text)


def _with_table(text: str, section: str, server: dict[str, Any] | None) -> str:
    document: Any = tomlkit.parse(text)
    if server:
        document.setdefault(section, tomlkit.table(is_super_table=True))[NAME] = server
        return tomlkit.dumps(document)
    del document[section][NAME]
    return re.sub(r"(\r?\n)\s*\Z", r"\1", tomlkit.dumps(document))


def _is_own(server: Any) -> bool:
    if not isinstance(server, dict):
        return False
    command = server.get("command")
    return bool((command[1:] if isinstance(command, list) else server.get("args")) == ARGUMENTS)


def _parsed(file: Path, text: str) -> dict[str, Any]:
    try:
        settings = (
            tomllib.loads(text)
            if file.suffix == ".toml"
            else jsonc.loads(text if text.strip() else "{}")
        )
    except ValueError as error:
        raise InputError(f"{file} cannot be parsed, so nothing was written: {error}") from None
    if not isinstance(settings, dict):
        raise InputError(f"{file} holds no object, so nothing was written")
    return settings


def _read(file: Path) -> str:
    try:
        return file.read_bytes().decode() if file.exists() else ""
    except (OSError, UnicodeError) as error:
        raise InputError(f"{file} cannot be read, so nothing was written: {error}") from None
