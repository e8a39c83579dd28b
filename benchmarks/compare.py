"""Run codekb and CodeGraph in turn on copies of one repository, and print the ratios."""

import argparse
import io
import json
import os
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stderr
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path

from codekb.folder import GraphFolder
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
REPEATS, QUICK_REPEATS = 3, 25
SETTLE_SECONDS = 1
Edit = tuple[str, str, str]
"""A file, some text in it, and a line to put above that."""


@dataclass
class Tool:
    root: Path
    program: str
    graph_folder: str
    first_build: list[str]
    refresh: list[str]
    env: Mapping[str, str] | None = None
    edits: int = 0

    def run(self, *args: str) -> Measured:
        return measure([self.program, *args], self.root, self.env)

    def cold_build(self) -> Measured:
        shutil.rmtree(self.root / self.graph_folder, ignore_errors=True)
        os.sync()
        return self.run(*self.first_build)

    def edit(self, path: str, above: str, line: str) -> None:
        """Put `line` before the first line that holds `above`. `{n}` in it is new each time."""
        self.edits += 1
        file = self.root / path
        text = file.read_text()
        at = text.rfind("\n", 0, text.index(above)) + 1
        file.write_text(f"{text[:at]}{line.replace('{n}', str(self.edits))}\n{text[at:]}")

    def refresh_after_edit(self, edit: Edit) -> Measured:
        self.edit(*edit)
        return self.run(*self.refresh)


@contextmanager
def watched(codekb: Tool) -> Iterator[Callable[[Tool, Edit], Measured]]:
    """Gives a way to time an edit. For codekb that is from saving the file to the new graph."""
    command = [CODEKB, "watch", "--no-embed", "--json"]
    with subprocess.Popen(command, cwd=codekb.root, stdout=subprocess.PIPE, text=True) as watcher:
        assert watcher.stdout
        statuses = (json.loads(line)["status"] for line in watcher.stdout)
        next(statuses)

        def refresh_after_edit(tool: Tool, edit: Edit) -> Measured:
            if tool is not codekb:
                return tool.refresh_after_edit(edit)
            started = time.perf_counter()
            codekb.edit(*edit)
            assert next(s for s in statuses if s != "unchanged") == "published"
            seconds = time.perf_counter() - started
            # It goes on to save its tables and start an extractor, which must not slow the peer.
            with redirect_stderr(io.StringIO()), GraphFolder.beside(codekb.root).lock():
                time.sleep(SETTLE_SECONDS)
                return Measured(seconds, 0, "")

        try:
            yield refresh_after_edit
        finally:
            watcher.terminate()


def resolver_seconds(codekb: Tool) -> float:
    """The resolver's models again, one at a time, so that nothing else shares their cores."""
    resolver = "path:models/intermediate/resolution"
    codekb.run("dbt", "run", "--full-refresh", "--threads", "1", "--select", resolver)
    results = json.loads((codekb.root / ".codekb/work/target/run_results.json").read_text())
    models = [r for r in results["results"] if r["unique_id"].startswith("model.")]
    runs = [timing for model in models for timing in model["timing"] if timing["name"] == "execute"]
    at = datetime.fromisoformat
    return sum((at(run["completed_at"]) - at(run["started_at"])).total_seconds() for run in runs)


def report(what: str, ours: float, theirs: float, unit: str = "s", spread: str = "") -> None:
    both = f"{ours:8.2f} {unit:2} {theirs:8.2f} {unit:2}"
    print(f"{what:28} {both} {ours / theirs:6.2f}  {spread}".rstrip(), flush=True)


def compare(codekb: Tool, peer: Tool, cold: int, edits: list[Edit], callee: str | None) -> None:
    def in_turn(what: str, run: Callable[[Tool], Measured], count: int) -> Sequence[Measured]:
        """The pair with the median ratio. They take turns, since a machine's speed drifts."""
        pairs = [(run(codekb), run(peer)) for _ in range(count)]
        ratios = {ours.seconds / theirs.seconds: (ours, theirs) for ours, theirs in pairs}
        middle = ratios[statistics.median_high(ratios)]
        spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
        report(what, *(measured.seconds for measured in middle), spread=spread)
        return middle

    print(f"{'':28} {'codekb':>11} {'CodeGraph':>11} {'ratio':>6}  of all pairs")
    ours, theirs = in_turn("Cold build", Tool.cold_build, cold)
    report("Peak memory", ours.peak_bytes / 1e9, theirs.peak_bytes / 1e9, "GB")
    in_turn("Nothing changed", lambda tool: tool.run(*tool.refresh), QUICK_REPEATS)
    if callee:
        in_turn(f"callers {callee}", lambda tool: tool.run("callers", callee), QUICK_REPEATS)
    profiles = {"codekb's cold build": ours}
    if edits:
        for number, edit in enumerate(edits, 1):
            in_turn(f"Edit {number}", partial(Tool.refresh_after_edit, edit=edit), REPEATS)
        codekb.edit(*edits[-1])
        profiles[f"codekb after edit {len(edits)}"] = codekb.run(*codekb.first_build)
        with watched(codekb) as refresh:
            refresh(codekb, edits[0])  # The first one loads dbt.
            for number, edit in enumerate(edits, 1):
                in_turn(f"Edit {number}, under watch", partial(refresh, edit=edit), REPEATS)
    # Last, since a run of some models leaves the next build nothing to update.
    report("Resolver, to the whole peer", resolver_seconds(codekb), theirs.seconds)
    for what, build in profiles.items():
        print(f"\n{what}: {describe(build)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", type=Path)
    parser.add_argument("--codegraph", default="codegraph", help="the peer's program")
    parser.add_argument("--cold", type=int, default=REPEATS, help="how many cold builds of each")
    parser.add_argument("--edit", metavar="PATH", help="a source file to edit, from the root")
    parser.add_argument(
        "--insert",
        nargs=2,
        action="append",
        metavar=("ABOVE", "LINE"),
        help="an edit to time: LINE goes above the text ABOVE, with a new number for {n}. "
        "The default is an empty line at the top",
    )
    parser.add_argument("--callers", metavar="NAME", help="a function with a unique name")
    args = parser.parse_args()
    program = shutil.which(args.codegraph) or parser.error(f"{args.codegraph} is not installed")
    edits = [(args.edit, *insert) for insert in args.insert or [("", "")]] if args.edit else []
    for path, above, _ in edits:
        if above not in (args.repository / path).read_text():
            parser.error(f"{path} does not hold {above!r}")
    with tempfile.TemporaryDirectory() as scratch:
        ours, theirs = (
            shutil.copytree(args.repository, Path(scratch, name), symlinks=True) for name in "ab"
        )
        build = ["build", "--no-embed"]
        env = os.environ | PEER_OFFLINE | {"HOME": scratch}
        compare(
            Tool(ours, CODEKB, ".codekb", [*build, "--json"], build),
            Tool(theirs, os.path.abspath(program), ".codegraph", ["init"], ["sync"], env),
            args.cold,
            edits,
            args.callers,
        )


if __name__ == "__main__":
    main()
