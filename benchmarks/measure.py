"""Time a command, and follow the memory of all the processes that it starts."""

import contextlib
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import psutil

CODEKB = str(Path(sys.executable).with_name("codekb"))
SAMPLE_SECONDS = 0.1


class Measured(NamedTuple):
    seconds: float
    peak_bytes: int
    output: str


def measure(command: Sequence[str], cwd: Path, env: Mapping[str, str] | None = None) -> Measured:
    """Run `command` to its end. The peak is the largest sum of resident memory at one time."""
    peak, done = 0, threading.Event()

    def sample(root: psutil.Process) -> None:
        nonlocal peak
        while not done.wait(SAMPLE_SECONDS):
            with contextlib.suppress(psutil.Error):
                family = [root, *root.children(recursive=True)]
                peak = max(peak, sum(process.memory_info().rss for process in family))

    with tempfile.TemporaryFile("w+") as output:
        started = time.perf_counter()
        process = psutil.Popen(command, cwd=cwd, env=env, stdout=output, stderr=subprocess.PIPE)
        threading.Thread(target=sample, args=(process,), daemon=True).start()
        errors = process.communicate()[1]
        seconds = time.perf_counter() - started
        done.set()
        if process.returncode:
            sys.exit(f"{' '.join(command)} exited {process.returncode}:\n{errors.decode()}")
        output.seek(0)
        return Measured(seconds, peak, output.read())
