"""Embed in a child process, so that `watch` and the MCP server can go on rebuilding the graph."""

import multiprocessing
import os
import signal
import sys
from multiprocessing.process import BaseProcess

from codekb.errors import BuildError, InputError
from codekb.request import Request
from codekb_extract.engine.processes import end_with_parent


class BackgroundEmbedding:
    """Call `start` after each build. The child ends with this process, and a later one resumes."""

    def __init__(self, request: Request) -> None:
        self._request = request
        self._child: BaseProcess | None = None

    def start(self) -> None:
        if self._request.embeds and not (self._child and self._child.is_alive()):
            spawn = multiprocessing.get_context("spawn")
            self._child = spawn.Process(target=_catch_up, args=(self._request,), daemon=True)
            self._child.start()


def _catch_up(request: Request) -> None:
    from codekb.build.vectors import embed_graph

    if sys.platform != "win32":
        os.nice(10)
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # The parent's output may be a protocol.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    end_with_parent()
    embedded = None
    while (generation := os.path.realpath(request.folder.current)) != embedded:
        try:
            failures = embed_graph(request).failures
        except (BuildError, InputError, OSError) as error:
            failures = [str(error)]
        for failure in failures:
            print(f"The graph is built, but not embedded: {failure}", file=sys.stderr)
        embedded = generation
