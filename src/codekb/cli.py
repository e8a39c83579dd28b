"""The `codekb` command. Each module in `commands` is a subcommand, imported only when it is run."""

import atexit
import gc
import importlib
import os
import pkgutil
import sys
from typing import Any

import click

from codekb import commands
from codekb.errors import BuildError, InputError
from codekb.version import __version__

CHECK_FAILED, WRONG_INPUT, INTERRUPTED = 1, 2, 130


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        names = (module.name for module in pkgutil.iter_modules(commands.__path__))
        return sorted(name for name in names if not name.startswith("_"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"codekb.commands.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            message, status = str(error), WRONG_INPUT
        except BrokenPipeError:
            raise
        except (BuildError, OSError) as error:
            message, status = str(error), CHECK_FAILED
        except KeyboardInterrupt:
            message, status = "interrupted", INTERRUPTED
        click.echo(f"codekb: {message}", err=True)
        sys.exit(status)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="codekb")
def main() -> None:
    """Build and query a knowledge graph of repositories, their docs and their history."""
    # A child Python would put the working directory, which is indexed code, on its import path.
    os.environ["PYTHONSAFEPATH"] = "1"
    if sys.platform == "win32":  # Its pipes would otherwise take only the local code page.
        for stream in (sys.stdout, sys.stderr):
            stream.reconfigure(encoding="utf-8")
    # A command's objects mostly stay to its end, so frequent searches for cycles find nothing.
    gc.set_threshold(50_000)
    # Python's last search for cycles frees only what the system is about to, and slows a query.
    atexit.register(gc.freeze)
