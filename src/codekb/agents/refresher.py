"""Keep the graph fresh behind the server, and say how fresh it is."""

import json
import subprocess
import sys
import threading
from collections.abc import Sequence
from typing import Any

from codekb.errors import InputError
from codekb.publishing.generations import read_record
from codekb.request import Request
from codekb_extract.engine.survey import survey


class Refresher:
    """Runs `codekb watch` as a child, so that a build neither slows nor stops the server."""

    def __init__(self, request: Request) -> None:
        self.request = request
        self._watcher: subprocess.Popen[str] | None = None
        self._failure: str | None = None

    def start(self, arguments: Sequence[str]) -> None:
        self._watcher = subprocess.Popen(
            [sys.executable, "-P", "-m", "codekb", "watch", "--json", "--until-eof", *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        threading.Thread(target=self._listen, daemon=True).start()

    def state(self) -> dict[str, Any]:
        """Whether the working tree has moved past the graph, and what is being done about it."""
        built_from = read_record(self.request.folder.generation()).get("fingerprint")
        try:
            if built_from == survey(self.request.as_remembered().plan()).fingerprint:
                return {"stale": False}
        except (InputError, OSError) as error:
            return {"stale": True, "why": f"The working tree cannot be read: {error}"}
        return {
            "stale": True,
            "why": f"The working tree has moved past the graph. {self.outlook()}",
        }

    def outlook(self) -> str:
        if not self._watcher or self._watcher.poll() is not None:
            return "Run codekb build."
        return self._failure or "A build is under way; ask again shortly."

    def _listen(self) -> None:
        assert self._watcher and self._watcher.stdout
        for line in self._watcher.stdout:
            event = json.loads(line)
            self._failure = event["message"] if event["status"] == "failed" else None
