"""`codekb install`, in a home of its own."""

import sys
import tomllib

import pytest
from click.testing import CliRunner

from codekb.cli import main
from codekb.installing.clients import known_clients
from codekb.installing.json_members import without_member
from codekb_extract.api import jsonc
from support import write_files

SETTINGS = {
    ".claude.json": '{"token": "kept-to-itself", "mcpServers": {"other": {"command": "x"}}}',
    ".claude/CLAUDE.md": "# Mine\n\nBe brief.",
    ".codex/config.toml": '# Mine\nmodel = "m"\n\n[mcp_servers.other]\ncommand = "x"\n',
    ".config/zed/settings.json": '// Mine\r\n{\r\n  "theme": "é", /* dark */\r\n}\r\n',
    ".config/opencode/opencode.jsonc": "\ufeff{\n  // Nothing yet\n}\n",
    ".cursor/other.txt": "",
}


@pytest.fixture
def home(tmp_path, monkeypatch):
    for name in ("XDG_CONFIG_HOME", "CLAUDE_CONFIG_DIR", "CODEX_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("PATH", "")
    write_files(tmp_path, {path: text.encode() for path, text in SETTINGS.items()})
    return tmp_path


def install(*arguments, status=0, answer=None):
    done = CliRunner().invoke(main, ["install", *arguments], input=answer, catch_exceptions=False)
    assert done.exit_code == status, done.output
    return done.output


def files(home):
    found = (file for file in home.rglob("*") if file.is_file())
    return {str(file.relative_to(home)): file.read_bytes().decode() for file in found}


def test_every_agent_gets_the_server_once_and_is_then_as_it_was(home):
    assert "kept-to-itself" not in install(*known_clients(), "--yes")
    for client in known_clients().values():
        loads = tomllib.loads if client.settings.suffix == ".toml" else jsonc.loads
        assert (
            loads(client.settings.read_text("utf-8-sig"))[client.section]["codekb"] == client.server
        )
    assert files(home)[".claude/CLAUDE.md"].startswith("# Mine\n\nBe brief.\n<!-- codekb")
    assert "Nothing to change" in install()
    install("--undo", "--yes")
    assert files(home) == SETTINGS


def test_it_shows_what_it_would_write_to_the_agents_that_are_there(home):
    shown = install(answer="n\n", status=1)
    assert (".cursor/mcp.json" in shown, ".gemini" in shown) == (True, False)
    assert shown.startswith(install("--dry-run"))
    assert files(home) == SETTINGS


@pytest.mark.parametrize("broken", ["{oops", "[]", '{"mcpServers": 1}', b"\xff"])
def test_one_file_that_cannot_be_parsed_stops_all_writing(home, broken):
    write_files(home, {".cursor/mcp.json": broken})
    assert "mcp.json" in install("--yes", status=2)
    assert (home / ".claude.json").read_text() == SETTINGS[".claude.json"]


def test_a_server_that_the_user_wrote_stays(home):
    own = '{"mcpServers": {"codekb": {"command": "codekb", "args": ["mcp", "/srv"]}}}'
    write_files(home, {".cursor/mcp.json": own})
    assert "that you wrote" in install("cursor", "--yes")
    install("cursor", "--undo", "--yes")
    assert files(home)[".cursor/mcp.json"] == own


def test_a_link_and_its_permissions_survive_a_move_of_codekb(home, monkeypatch):
    (home / ".claude.json").rename(target := home / "dotfile")
    (home / ".claude.json").symlink_to(target)
    target.chmod(0o640)
    install("claude", "--yes")
    monkeypatch.setattr(sys, "executable", "/moved/python")
    install("claude", "--yes")
    assert jsonc.loads(target.read_text())["mcpServers"]["codekb"]["command"] == "/moved/python"
    assert ((home / ".claude.json").is_symlink(), target.stat().st_mode & 0o777) == (True, 0o640)


def test_the_last_member_takes_the_comma_before_it():
    assert without_member('{"a": 1, // one\n"b": 2}', ["b"]) == '{"a": 1 // one\n}'
