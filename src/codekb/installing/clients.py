"""Where each coding agent keeps its settings, and how it wants a server written."""

import os
import shutil
import sys
from pathlib import Path
from typing import Any, NamedTuple

import click

# An editor that was started from the desktop may lack the PATH that has `codekb`.
ARGUMENTS = ["-P", "-m", "codekb", "mcp"]


class Client(NamedTuple):
    folder: Path
    """It exists once the agent has been used."""
    program: str
    settings: Path
    section: str
    """The key under which the settings list the servers."""
    server: dict[str, Any]
    guidance: Path | None = None
    """The file of instructions that it reads in every repository, if it has one."""
    front_matter: str = ""

    @property
    def is_here(self) -> bool:
        return self.folder.is_dir() or bool(shutil.which(self.program))


def known_clients() -> dict[str, Client]:
    home, server = Path.home(), {"command": sys.executable, "args": ARGUMENTS}
    typed = {"type": "stdio", **server}
    config = _folder("XDG_CONFIG_HOME", home / ".config")
    claude, codex = (
        _folder("CLAUDE_CONFIG_DIR", home / ".claude"),
        _folder("CODEX_HOME", home / ".codex"),
    )
    cursor, gemini, windsurf = home / ".cursor", home / ".gemini", home / ".codeium/windsurf"
    code, opencode = Path(click.get_app_dir("Code")).with_name("Code") / "User", config / "opencode"
    zed = Path(click.get_app_dir("Zed")) if sys.platform == "win32" else config / "zed"
    commented = opencode / "opencode.jsonc"
    return {
        "claude": Client(
            claude,
            "claude",
            _folder("CLAUDE_CONFIG_DIR", home) / ".claude.json",
            "mcpServers",
            typed,
            claude / "CLAUDE.md",
        ),
        "codex": Client(
            codex, "codex", codex / "config.toml", "mcp_servers", server, codex / "AGENTS.md"
        ),
        "cursor": Client(cursor, "cursor", cursor / "mcp.json", "mcpServers", server),
        "gemini": Client(
            gemini, "gemini", gemini / "settings.json", "mcpServers", server, gemini / "GEMINI.md"
        ),
        "vscode": Client(
            code,
            "code",
            code / "mcp.json",
            "servers",
            typed,
            code / "prompts/codekb.instructions.md",
            front_matter="---\napplyTo: '**'\n---\n",
        ),
        "windsurf": Client(
            windsurf,
            "windsurf",
            windsurf / "mcp_config.json",
            "mcpServers",
            server,
            windsurf / "memories/global_rules.md",
        ),
        "zed": Client(zed, "zed", zed / "settings.json", "context_servers", server),
        "opencode": Client(
            opencode,
            "opencode",
            commented if commented.exists() else opencode / "opencode.json",
            "mcp",
            {"type": "local", "command": [sys.executable, *ARGUMENTS]},
            opencode / "AGENTS.md",
        ),
    }


def _folder(variable: str, default: Path) -> Path:
    return Path(os.environ.get(variable) or default)
