"""Time per stage and peak memory of a cold build.

Usage: python benchmarks/stages.py REPOSITORY [flags of codekb build]
"""

import json
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from codekb.project import project_dir
from measure import CODEKB, Measured, measure


def describe(build: Measured) -> str:
    """Where the time of `codekb build --json` went. Models run two at a time, so sums overlap."""
    summary = json.loads(build.output)
    seconds = summary["seconds"]
    subjects = {
        file.stem: "/".join(file.relative_to(project_dir() / "models").parts[:-1][:2])
        for file in project_dir().glob("models/**/*.sql")
    }
    steps = {name.partition(":"): value for name, value in seconds.items() if ":" in name}
    stages: dict[str, float] = defaultdict(float)
    for (kind, _, name), value in steps.items():
        stages[subjects.get(name, f"{kind}s")] += value
    stages |= {name: seconds[name] for name in ("extract", "publish")}
    slowest = sorted(steps, key=steps.__getitem__, reverse=True)[:8]
    nodes, edges = (sum(summary[table].values()) for table in ("nodes", "edges"))
    return "\n".join(
        [
            f"{nodes:,} nodes and {edges:,} edges in {build.seconds:.1f} s, "
            f"with a peak of {build.peak_bytes / 1e9:.2f} GB",
            *(
                f"  {value:6.1f} s  {stage}"
                for stage, value in sorted(stages.items(), key=lambda item: -item[1])
                if value >= 0.2
            ),
            "Slowest steps: " + ", ".join(f"{step[2]} {steps[step]:.1f} s" for step in slowest),
        ]
    )


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as kb:
        command = [CODEKB, "build", ".", "--kb", kb, "--no-embed", "--json", *sys.argv[2:]]
        print(describe(measure(command, Path(sys.argv[1]))))


if __name__ == "__main__":
    main()
