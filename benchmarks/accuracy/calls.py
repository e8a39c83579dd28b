"""What a compiler says of each call, and how to ask it. docs/accuracy.md describes the rows."""

import lzma
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from corpora import HERE, Corpus, unpack

ORACLES = HERE / "oracles"
COMMANDS = {
    "csharp": ["dotnet", f"{ORACLES}/target/csharp/Calls.dll"],
    "go": [f"{ORACLES}/target/go/calls"],
    "java": ["java", "-cp", f"{ORACLES}/target/java", "Calls"],
    "kotlin": ["make", "--silent", "-f", f"{ORACLES}/Makefile", "run-kotlin"],
    "python": [sys.executable, f"{ORACLES}/python_calls.py"],
    "rust": [sys.executable, f"{ORACLES}/rust_calls.py"],
    "typescript": ["node", f"{ORACLES}/typescript/calls.js"],
}


class Declaration(NamedTuple):
    path: str
    line: int
    name: str


class Call(NamedTuple):
    path: str
    line: int
    name: str
    verdict: str
    declarations: frozenset[Declaration]


def parse(row: str) -> Call:
    path, line, name, verdict, *places = row.split("\t")
    split = (place.rsplit(":", 2) for place in places)
    declarations = frozenset(Declaration(p, int(at), n) for p, at, n in split)
    return Call(path, int(line), name, verdict, declarations)


def recorded(corpus: Corpus) -> tuple[str, list[Call]]:
    """The compiler with its version, and what it said."""
    compiler, *rows = lzma.decompress(corpus.expected.read_bytes()).decode().splitlines()
    return compiler, list(map(parse, rows))


def record(corpus: Corpus) -> None:
    """Ask the compiler anew, in a copy of its own, since it may leave files there."""
    subprocess.run(["make", "--silent", "-C", ORACLES, corpus.language], check=True)
    with tempfile.TemporaryDirectory() as scratch:
        root = unpack(corpus, Path(scratch).resolve())
        output = subprocess.check_output(COMMANDS[corpus.language], cwd=root, text=True)
    compiler, *rows = output.splitlines()
    rows.sort(key=lambda row: (parse(row)[:2], row))
    corpus.expected.write_bytes(lzma.compress("\n".join([compiler, *rows, ""]).encode()))
