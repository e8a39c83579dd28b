"""Run codekb and CodeGraph in turn on copies of one repository, and print the ratios."""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from measure import CODEKB, Measured, measure
from stages import describe

PEER_OFFLINE = {
    "CODEGRAPH_TELEMETRY": "0",
    "CODEGRAPH_NO_UPDATE_CHECK": "1",
    "CODEGRAPH_NO_DOWNLOAD": "1",
    "CODEGRAPH_NO_DAEMON": "1",
    "CODEGRAPH_NO_INSTALL_REFRESH": "1",
    "DO_NOT_TRACK": "1",
}
REPEATS = 3


@dataclass
class Tool:
    root: Path
    program: str
    first_build: list[str]
    refresh: list[str]
    env: Mapping[str, str] | None = None

    def run(self, *args: str) -> Measured:
        return measure([self.program, *args], self.root, self.env)

    def edit(self, path: str) -> None:
        """Put a line at the top, which moves every symbol of the file in any language."""
        file = self.root / path
        file.write_bytes(b"\n" + file.read_bytes())

    def refresh_after_edit(self, path: str) -> float:
        self.edit(path)
        return self.run(*self.refresh).seconds


def median(run: Callable[[], float]) -> float:
    return statistics.median(run() for _ in range(REPEATS))


def edits_under_watch(codekb: Tool, path: str) -> float:
    """From saving a file to the new graph, with dbt warm."""
    command = [CODEKB, "watch", "--no-embed", "--json"]
    with subprocess.Popen(command, cwd=codekb.root, stdout=subprocess.PIPE, text=True) as watcher:
        assert watcher.stdout
        statuses = (json.loads(line)["status"] for line in watcher.stdout)
        next(statuses)

        def edit() -> float:
            started = time.perf_counter()
            codekb.edit(path)
            assert next(s for s in statuses if s != "unchanged") == "published"
            return time.perf_counter() - started

        try:
            edit()  # The first one loads dbt.
            return median(edit)
        finally:
            watcher.terminate()


def resolver_seconds(codekb: Tool) -> float:
    """The resolver's models again, one at a time, so that nothing else shares their cores."""
    codekb.run("dbt", "run", "--threads", "1", "--select", "path:models/intermediate/resolution")
    results = json.loads((codekb.root / ".codekb/work/target/run_results.json").read_text())
    models = [r for r in results["results"] if r["unique_id"].startswith("model.")]
    runs = [timing for model in models for timing in model["timing"] if timing["name"] == "execute"]
    at = datetime.fromisoformat
    return sum((at(run["completed_at"]) - at(run["started_at"])).total_seconds() for run in runs)


def report(what: str, ours: float, theirs: float, unit: str = "s") -> None:
    print(f"{what:28} {ours:8.2f} {unit:2} {theirs:8.2f} {unit:2} {ours / theirs:6.2f}", flush=True)


def compare(codekb: Tool, peer: Tool, edited: str | None, callee: str | None) -> None:
    tools = (codekb, peer)
    print(f"{'':28} {'codekb':>11} {'CodeGraph':>11} {'ratio':>6}")
    ours, theirs = (tool.run(*tool.first_build) for tool in tools)
    report("Cold build", ours.seconds, theirs.seconds)
    report("Peak memory", ours.peak_bytes / 1e9, theirs.peak_bytes / 1e9, "GB")
    report("Resolver, to the whole peer", resolver_seconds(codekb), theirs.seconds)

    def both(run: Callable[[Tool], float]) -> tuple[float, float]:
        return median(lambda: run(codekb)), median(lambda: run(peer))

    report("Nothing changed", *both(lambda tool: tool.run(*tool.refresh).seconds))
    if callee:
        report(f"callers {callee}", *both(lambda tool: tool.run("callers", callee).seconds))
    if edited:
        after_edit = both(lambda tool: tool.refresh_after_edit(edited))
        report("One file edited", *after_edit)
        report("The same, under watch", edits_under_watch(codekb, edited), after_edit[1])
    print(f"\ncodekb's cold build: {describe(ours)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", type=Path)
    parser.add_argument("--codegraph", default="codegraph", help="the peer's program")
    parser.add_argument("--edit", metavar="PATH", help="a source file to edit, from the root")
    parser.add_argument("--callers", metavar="NAME", help="a function with a unique name")
    args = parser.parse_args()
    program = shutil.which(args.codegraph) or parser.error(f"{args.codegraph} is not installed")
    with tempfile.TemporaryDirectory() as scratch:
        ours, theirs = (
            shutil.copytree(args.repository, Path(scratch, name), symlinks=True) for name in "ab"
        )
        os.sync()
        build = ["build", "--no-embed"]
        env = os.environ | PEER_OFFLINE | {"HOME": scratch}
        compare(
            Tool(ours, CODEKB, [*build, "--json"], build),
            Tool(theirs, os.path.abspath(program), ["init"], ["sync"], env),
            args.edit,
            args.callers,
        )


if __name__ == "__main__":
    main()
