"""What a working tree has changed since a commit."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from codekb_extract.files import git

DIFF = ("diff", "--relative", "--no-renames", "--no-ext-diff", "--no-textconv", "--no-color")
STATES = {"A": "added", "D": "deleted"}
HUNK = re.compile(rb"^@@ -(\d+)(?:,(\d+))?", re.MULTILINE)


class Change(NamedTuple):
    clone: Path
    base: str
    path: str
    """Within `clone`. A submodule that was moved to another commit counts as one path."""
    state: str

    def old_content(self) -> bytes | None:
        try:
            return git.git(self.clone, "cat-file", "blob", f"{self.base}:./{self.path}")
        except git.GitError:
            return None

    def old_lines(self) -> set[int]:
        """The lines of the old content that were changed, or that new lines were put after."""
        patch = git.git(self.clone, "--literal-pathspecs", *DIFF, "-U0", self.base, "--", self.path)
        return {
            line
            for start, count in HUNK.findall(patch)
            for line in range(int(start), int(start) + max(int(count or 1), 1))
        }


def changes_since(clone: Path, base: str) -> list[Change]:
    """Committed, staged and unstaged changes, and new files that git does not ignore."""

    def listed(*args: str) -> list[str]:
        return os.fsdecode(git.git(clone, *args)).split("\0")[:-1]

    fields = listed(*DIFF, "-z", "--name-status", "--ignore-submodules=dirty", base, "--")
    states = {
        path: STATES.get(letter, "changed")
        for letter, path in zip(fields[::2], fields[1::2], strict=True)
    }
    # A name that ends in a slash is a clone of its own, which is no change to this one.
    untracked = listed("ls-files", "-z", "--others", "--exclude-standard")
    states |= {path: "added" for path in untracked if not path.endswith("/")}
    return [Change(clone, base, path, state) for path, state in sorted(states.items())]
