"""A path's edit policy, without a graph. A test holds these rules equal to `int_paths_zoned`."""

import csv
import posixpath
import re

from codekb.build.project import project_dir
from codekb_extract.fileset import FileSet
from codekb_extract.settings import Settings, pattern_regex

OCA_ORIGIN = re.compile(r"[:/]oca/[^/]+/?$", re.IGNORECASE)


class Zones:
    def __init__(self, settings: Settings, files: FileSet) -> None:
        with (project_dir() / "seeds" / "zones.csv").open(encoding="utf-8") as lines:
            seed = list(csv.DictReader(lines))
        self.policies = {row["addon_kind"]: row["edit_policy"] for row in seed}

        patterns = [(p, kind) for kind, patterns in settings.zones.items() for p in patterns]
        contract = [
            (row["contract_path"], row["addon_kind"]) for row in seed if row["contract_path"]
        ]
        roots = [
            (path, "oca") for path, url in files.clones.items() if OCA_ORIGIN.search(url or "")
        ]
        roots += [
            (posixpath.dirname(entry.path), "core")
            for entry in files.entries
            if posixpath.basename(entry.path) == "odoo-bin"
        ]
        self.rules = [
            *((pattern_regex(pattern) or "", kind) for pattern, kind in _longest_first(patterns)),
            *((f"{_below(folder)}.", kind) for folder, kind in contract),
            *((_below(folder), kind) for folder, kind in _longest_first(roots)),
            *(
                (f"(^|/){re.escape(name)}/", row["addon_kind"])
                for row in seed
                for name in row["folder_names"].split()
            ),
        ]

    def edit_policy(self, path: str) -> str:
        """The policy of a file, or of a folder whose path ends in a slash."""
        kind = next((kind for regex, kind in self.rules if re.search(regex, path)), None)
        return self.policies[kind] if kind else "editable"


def _longest_first(rules: list[tuple[str, str]]) -> list[tuple[str, str]]:
    return sorted(rules, key=lambda rule: (-len(rule[0]), rule[1]))


def _below(folder: str) -> str:
    return "^" + re.escape(f"{folder}/" if folder else "")
