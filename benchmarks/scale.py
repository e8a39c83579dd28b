"""Cold builds of one copy of a repository and of many, to show how time and memory grow."""

import argparse
import os
import shutil
import tempfile
from pathlib import Path

from measure import Measured
from stages import cold_build, describe


def build_copies(repository: Path, count: int) -> Measured:
    with tempfile.TemporaryDirectory() as root:
        for number in range(count):
            copy = Path(root, f"copy_{number}")
            shutil.copytree(repository, copy, symlinks=True, ignore=shutil.ignore_patterns(".git"))
            # Equal files would be parsed once, so each copy's get an ending of their own.
            for file in copy.rglob("*"):
                if file.is_file() and not file.is_symlink():
                    with file.open("ab") as content:
                        content.write(b"\n" * number)
        os.sync()
        return cold_build(Path(root))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", type=Path)
    parser.add_argument("--copies", type=int, default=10)
    args = parser.parse_args()
    one, many = (build_copies(args.repository, count) for count in (1, args.copies))
    print(f"One copy: {describe(one)}\n\n{args.copies} copies: {describe(many)}\n")
    time, memory = many.seconds / one.seconds, many.peak_bytes / one.peak_bytes
    print(f"Time grew {time:.1f} times, and memory {memory:.1f} times")


if __name__ == "__main__":
    main()
