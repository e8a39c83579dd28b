"""Time search on a built graph, in a warm process and from the shell.

Usage: search.py KB_DIR [QUERY...]
"""

import argparse
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import codekb

CODEKB = Path(sys.executable).with_name("codekb")
QUERIES = (
    "hash a password with a salt",
    "parse a date from a string",
    "send an email with attachments",
    "retry after the connection is lost",
    "check that a user has a permission",
    "escape text for HTML",
    "remove expired entries from the cache",
    "read settings from the environment",
    "split results into pages",
    "validate the size of an uploaded file",
)


def report(label: str, run: Callable[[str], object], queries: Sequence[str]) -> None:
    milliseconds = []
    for query in queries:
        started = time.perf_counter()
        run(query)
        milliseconds.append(1000 * (time.perf_counter() - started))
    print(f"{label:<28}{statistics.median(milliseconds):>9.0f}{max(milliseconds):>9.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kb")
    parser.add_argument("queries", nargs="*", default=QUERIES)
    arguments = parser.parse_args()
    kb, queries = codekb.open(arguments.kb), arguments.queries

    counts = "select (select count(*) from kb_passages), (select count(*) from kb_vectors)"
    ((passages, vectors),) = kb.sql(counts)
    print(f"{passages:,} passages, {vectors:,} with a stored vector")
    print(f"{'milliseconds':<28}{'median':>9}{'worst':>9}")
    list(kb.search("load the model and the index"))
    report("warm", lambda query: list(kb.search(query)), queries)
    report("warm, one kind", lambda query: list(kb.search(query, kind="function")), queries)
    report("warm, keywords alone", lambda query: list(kb.search(query, mode="keyword")), queries)
    report("warm, context", lambda query: str(kb.context(query)), queries)

    def from_shell(query: str) -> None:
        command = [CODEKB, "search", query, "--kb", arguments.kb]
        subprocess.run(command, check=True, capture_output=True)

    report("from the shell", from_shell, queries)


if __name__ == "__main__":
    main()
