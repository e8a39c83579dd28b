"""Time per stage and peak memory of a cold build."""

import argparse
import json
import tempfile
from collections import Counter
from pathlib import Path

from codekb.build.compiled import compiled_project
from codekb.project import project_dir
from measure import CODEKB, Measured, measure

LEAST_SHARE, SLOWEST = 0.01, 8


def cold_build(repository: Path) -> Measured:
    compiled_project()  # A wheel brings it along, so no build's time includes it.
    with tempfile.TemporaryDirectory() as kb:
        return measure([CODEKB, "build", ".", "--kb", kb, "--no-embed", "--json"], repository)


def describe(build: Measured) -> str:
    """Where the time of `codekb build --json` went. Steps run side by side, so sums overlap."""
    summary, models = json.loads(build.output), project_dir() / "models"
    folders = {
        f"model:{file.stem}": "/".join(file.parent.relative_to(models).parts[:2])
        for file in models.rglob("*.sql")
    }
    steps = Counter({name: value for name, value in summary["seconds"].items() if name != "total"})
    stages: Counter[str] = Counter()
    for name, value in steps.items():
        stages[folders.get(name) or name.partition(":")[0].replace("model", "seeds")] += value
    nodes, edges = (sum(summary[table].values()) for table in ("nodes", "edges"))
    least = LEAST_SHARE * build.seconds
    return "\n".join(
        [
            f"{nodes:,} nodes and {edges:,} edges in {build.seconds:.1f} s, "
            f"with a peak of {build.peak_bytes / 1e9:.2f} GB",
            *(f"  {value:7.2f} s  {name}" for name, value in stages.most_common() if value > least),
            "The slowest steps:",
            *(f"  {value:7.2f} s  {name}" for name, value in steps.most_common(SLOWEST)),
        ]
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", type=Path)
    print(describe(cold_build(parser.parse_args().repository)))


if __name__ == "__main__":
    main()
