"""The shared resolver names no language, so that a new one edits none of its files."""

import csv
import re

from support import PROJECT

FOLDERS = (PROJECT / "models" / "intermediate" / "resolution", PROJECT / "macros" / "resolution")


def test_no_shared_file_tests_for_a_language_or_reads_its_models():
    with open(PROJECT / "seeds" / "language_families.csv", newline="") as seed:
        families = [row["family"] for row in csv.DictReader(seed)]
    by_value = r"\b(?:family|language|registry) (?:!?= |(?:not )?in \()'\w+"
    by_model = rf"\b(?:int|stg)_(?:{'|'.join(families)})_\w+"
    shared = [
        file
        for folder in FOLDERS
        for file in folder.rglob("*.sql")
        if file.parent.name not in (*families, "languages")
    ]
    named = [
        (file.name, found)
        for file in shared
        for found in re.findall(f"{by_value}|{by_model}", file.read_text())
    ]
    assert shared
    assert named == []
