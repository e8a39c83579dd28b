"""Run codekb and CodeGraph in turn on copies of one repository, and print the ratios."""

import argparse
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import codekb
from codekb.build.compiled import compiled_project
from codekb.folder import GraphFolder
from codekb.quoting import literal
from edits import KINDS, Editor, commit, head
from measure import CODEKB, Measured, measure

PEER_OFFLINE = {
    "CODEGRAPH_TELEMETRY": "0",
    "CODEGRAPH_NO_UPDATE_CHECK": "1",
    "CODEGRAPH_NO_DOWNLOAD": "1",
    "CODEGRAPH_NO_DAEMON": "1",
    "CODEGRAPH_NO_INSTALL_REFRESH": "1",
    "DO_NOT_TRACK": "1",
}
WATCHED = "watch-"
ROWS = ("cold", "first-edit", "unchanged", "callers", *KINDS, *(WATCHED + kind for kind in KINDS))
QUICK_FACTOR = 5
"""`unchanged` and `callers` take so little time that they are repeated this much more."""
POLL_SECONDS, SETTLE_SECONDS, MOST_SECONDS = 0.002, 1.5, 600
Pair = tuple[float, float]
"""A figure of codekb's, and the peer's."""


@dataclass
class Tool:
    root: Path
    editor: Editor
    program: str
    graph_folder: str
    first_build: Sequence[str]
    refresh: Sequence[str]
    env: Mapping[str, str] | None = None

    def run(self, *args: str) -> Measured:
        return measure([self.program, *args], self.root, self.env)

    def cold_build(self) -> Measured:
        shutil.rmtree(self.root / self.graph_folder, ignore_errors=True)
        os.sync()
        return self.run(*self.first_build)

    def after_edit(self, kind: str) -> float:
        self.editor.edit(kind)
        return self.run(*self.refresh).seconds

    def after_watched_edit(self, kind: str) -> float:
        """From saving the file until `codekb.open()` shows it."""
        folder = GraphFolder.beside(self.root)
        seen = folder.generation()
        path = self.editor.edit(kind)
        started = time.perf_counter()
        is_shown = f"""
            select 1 from kb_nodes
            where type = 'File' and path = {literal(path)}
                and attrs.size_bytes::bigint = {(self.root / path).stat().st_size}
                and starts_with({literal(head(self.root))}, git_sha)
        """
        # Opening the graph at every turn would take a core from the build.
        for _ in _turns():
            if (generation := folder.generation()) != seen:
                seen = generation
                with codekb.open(folder.path) as graph:
                    if graph.sql(is_shown).fetchall():
                        break
        seconds = time.perf_counter() - started
        _await_rest(folder)
        return seconds


def _turns() -> Iterator[None]:
    deadline = time.monotonic() + MOST_SECONDS
    while time.monotonic() < deadline:
        yield time.sleep(POLL_SECONDS)
    raise SystemExit(f"codekb watch published nothing in {MOST_SECONDS} s")


def _await_rest(folder: GraphFolder) -> None:
    """The watcher goes on to write Parquet and save its tables, which must not slow the peer."""
    next(None for _ in _turns() if not folder.latest.exists())
    time.sleep(SETTLE_SECONDS)


@contextmanager
def watching(ours: Tool) -> Iterator[None]:
    command = [CODEKB, "watch", "--no-embed"]
    with subprocess.Popen(command, cwd=ours.root, stdout=subprocess.PIPE) as watcher:
        try:
            assert watcher.stdout and watcher.stdout.readline()
            ours.after_watched_edit("function")  # The first one loads the tables.
            yield
        finally:
            watcher.terminate()


def report(row: str, pairs: Sequence[Pair], unit: str = "s") -> None:
    """The pair with the median ratio. The tools take turns, since a machine's speed drifts."""
    ranked = sorted((ours / theirs, ours, theirs) for ours, theirs in pairs)
    ratio, ours, theirs = ranked[len(ranked) // 2]
    both = f"{ours:8.2f} {unit:2} {theirs:8.2f} {unit:2}"
    print(f"{row:16} {both} {ratio:6.2f}  {ranked[0][0]:.2f} to {ranked[-1][0]:.2f}", flush=True)


def compare_cold(tools: Sequence[Tool], rows: Sequence[str], repeats: int) -> None:
    """It leaves each tool with a graph, whichever rows are wanted."""
    builds, first_edits = [], []
    for _ in range(repeats if {"cold", "first-edit"} & set(rows) else 1):
        # Each edit follows its own tool's build, or only one would find its files in the cache.
        ours, theirs = ((tool.cold_build(), tool.after_edit("function")) for tool in tools)
        builds.append((ours[0], theirs[0]))
        first_edits.append((ours[1], theirs[1]))
    if "cold" in rows:
        report("cold", [(a.seconds, b.seconds) for a, b in builds])
        report("peak memory", [(a.peak_bytes / 1e9, b.peak_bytes / 1e9) for a, b in builds], "GB")
    if "first-edit" in rows:
        report("first-edit", first_edits)


def compare(ours: Tool, peer: Tool, rows: Sequence[str], repeats: int, callee: str) -> None:
    def compare_edits(row: str, after_our_edit: Callable[[str], float]) -> None:
        kind = row.removeprefix(WATCHED)
        report(row, [(after_our_edit(kind), peer.after_edit(kind)) for _ in range(repeats)])
        if peer.editor.is_renamed:  # The next rows need the function to have its callers.
            after_our_edit("rename")
            peer.after_edit("rename")

    print(f"{'':16} {'codekb':>11} {'CodeGraph':>11} {'ratio':>6}  of all pairs", flush=True)
    compare_cold((ours, peer), rows, repeats)
    quick = {"unchanged": (ours.refresh, peer.refresh), "callers": [("callers", callee)] * 2}
    for row in filter(quick.__contains__, rows):
        (a, b), turns = quick[row], range(QUICK_FACTOR * repeats)
        report(row, [(ours.run(*a).seconds, peer.run(*b).seconds) for _ in turns])
    for row in filter(KINDS.__contains__, rows):
        compare_edits(row, ours.after_edit)
    if watched := [row for row in rows if row.startswith(WATCHED)]:
        with watching(ours):
            for row in watched:
                compare_edits(row, ours.after_watched_edit)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", type=Path)
    parser.add_argument("path", help="the Python file to edit, from the repository's root")
    parser.add_argument("function", help="a function in it, whose name is unique")
    parser.add_argument(
        "--rows", nargs="+", choices=ROWS, default=ROWS, metavar="ROW", help=", ".join(ROWS)
    )
    parser.add_argument("--repeats", type=int, default=3, help="how many pairs for each row")
    parser.add_argument("--codegraph", default="codegraph", help="the peer's program")
    args = parser.parse_args()
    program = shutil.which(args.codegraph) or parser.error(f"{args.codegraph} is not installed")
    if not (args.repository / args.path).is_file():
        parser.error(f"{args.repository} has no file {args.path}")
    if args.repeats < 1:
        parser.error("--repeats must be at least 1")
    compiled_project()  # A wheel brings it along, so no build's time includes it.
    with tempfile.TemporaryDirectory() as scratch:

        def copy(name: str) -> tuple[Path, Editor]:
            graphs = shutil.ignore_patterns(".codekb", ".codegraph")
            root = shutil.copytree(args.repository, Path(scratch, name), True, graphs)
            commit(root)
            return root, Editor(root, args.path, args.function)

        build, env = ["build", "--no-embed"], os.environ | PEER_OFFLINE | {"HOME": scratch}
        ours = Tool(*copy("a"), CODEKB, ".codekb", build, build)
        peer = Tool(*copy("b"), os.path.abspath(program), ".codegraph", ["init"], ["sync"], env)
        compare(ours, peer, args.rows, args.repeats, args.function)


if __name__ == "__main__":
    main()
