"""Keep the graph fresh behind the server, and say how fresh it is."""

import json
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from typing import Any

from codekb.errors import InputError
from codekb.publishing.generations import read_record
from codekb.request import Request
from codekb_extract.engine.survey import survey

UPDATE_SECONDS, FIRST_SECONDS = 4, 20
"""How long a question waits for an update, and for the first build."""
LONGEST_PAUSE_SECONDS = 60


class Refresher:
    """Runs `codekb watch` as a child, so that a build neither slows nor stops the server."""

    def __init__(self, request: Request) -> None:
        self.request = request
        self._is_watching = False
        self._news, self._heard = threading.Condition(), 0
        self._failure: str | None = None

    def start(self, arguments: Sequence[str]) -> None:
        self._is_watching = True
        threading.Thread(target=self._keep_watching, args=[arguments], daemon=True).start()

    def caught_up(self) -> dict[str, Any]:
        """The state, once the watcher has had a short while to take in the latest edits."""
        folder = self.request.folder
        deadline = time.monotonic() + (UPDATE_SECONDS if folder.generation() else FIRST_SECONDS)
        while True:
            with self._news:
                heard = self._heard
            state = self.state()
            if not state["stale"] or not self._is_watching:
                return state
            with self._news:
                # A failed build is not tried again until the files change, so it may be the last.
                seconds = min(deadline - time.monotonic(), 1 if self._failure else FIRST_SECONDS)
                if self._heard == heard and not self._news.wait(max(seconds, 0)):
                    return self.state()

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
        if not self._is_watching:
            return "Run codekb build."
        return self._failure or "A build is under way; ask again shortly."

    def _keep_watching(self, arguments: Sequence[str]) -> None:
        """A watcher that dies is started again, after a pause that grows while it does no work."""
        command = [sys.executable, "-P", "-m", "codekb", "watch", "--json", "--until-eof"]
        pause, pipe = 1, subprocess.PIPE
        while True:
            with subprocess.Popen([*command, *arguments], stdin=pipe, stdout=pipe) as watcher:
                for line in watcher.stdout or ():
                    event, pause = json.loads(line), 1
                    self._hear(event["message"] if event["status"] == "failed" else None)
            self._hear(f"The watcher ended with status {watcher.returncode}, and will start again.")
            time.sleep(pause)
            pause = min(2 * pause, LONGEST_PAUSE_SECONDS)

    def _hear(self, failure: str | None) -> None:
        with self._news:
            self._failure, self._heard = failure, self._heard + 1
            self._news.notify_all()
