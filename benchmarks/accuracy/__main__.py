"""Score codekb's calls against each language's compiler, and fail under a floor.

Usage: python benchmarks/accuracy [--record] [--explain] [NAME...]
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from calls import record, recorded
from corpora import listed, unpack
from scoring import Link, Score, Target, score

import codekb

LINKS = """
    with calls as (
        select src_id, dst_id, unnest((attrs -> 'lines')::int[]) as line
        from kb_edges
        where type = 'CALLS'
    )
    select src.repo, src.path, line, dst.path, dst.line_start, dst.line_end, dst.short_name
    from calls
    inner join kb_nodes as src on src.id = src_id
    inner join kb_nodes as dst on dst.id = dst_id
    order by all
"""


def links_in(roots: list[Path], kb: Path) -> dict[str, list[Link]]:
    """One graph holds all the code bases, each as a repository."""
    command = Path(sys.executable).with_name("codekb")
    subprocess.check_output([command, "build", *roots, "--kb", kb, "--no-embed"])
    links: dict[str, list[Link]] = {root.name: [] for root in roots}
    for repo, path, line, *target in codekb.open(kb).sql(LINKS):
        links[repo].append(Link(path, line, Target(*target)))
    return links


def explain(name: str, result: Score) -> None:
    for call in result.missed:
        path, line, _ = min(call.declarations)
        print(f"missed {name}/{call.path}:{call.line}: {call.name} is at {path}:{line}")
    for link in result.wrong:
        path, line, _, target = link.target
        print(f"wrong  {name}/{link.path}:{link.line}: linked to {target} at {path}:{line}")


def main() -> None:
    known = listed()
    parser = argparse.ArgumentParser("benchmarks/accuracy", description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", help=f"some of {', '.join(known)}; by default all")
    parser.add_argument("--record", action="store_true", help="ask the compilers anew")
    parser.add_argument("--explain", action="store_true", help="list each missed and wrong call")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - known.keys():
        parser.error(f"corpora.toml has no {', '.join(sorted(unknown))}")
    corpora = [known[name] for name in known if name in (arguments.names or known)]

    if arguments.record:
        for corpus in corpora:
            record(corpus)
    with tempfile.TemporaryDirectory() as scratch:
        roots = [unpack(corpus, Path(scratch)) for corpus in corpora]
        links = links_in(roots, Path(scratch, "graph"))

    table = [f"{'':12}{'compiler':22}{'calls':>6}{'unbound':>9}{'precision':>11}{'recall':>8}"]
    losses = []
    for corpus in corpora:
        compiler, calls = recorded(corpus)
        result = score(calls, links[corpus.name])
        unbound = sum(call.verdict == "unbound" for call in calls) / len(calls)
        table.append(
            f"{corpus.name:12}{compiler:22}{len(result.found) + len(result.missed):>6}"
            f"{unbound:>9.1%}{result.precision:>11.4f}{result.recall:>8.4f}"
        )
        lost = [
            f"{corpus.name}: {measure} is {figure:.4f}, under its floor of {floor}"
            for measure, floor in corpus.floors.items()
            if (figure := getattr(result, measure)) < floor
        ]
        losses += lost
        if lost or arguments.explain:
            explain(corpus.name, result)
    print(*table, sep="\n")
    sys.exit("\n".join(losses) or 0)


if __name__ == "__main__":
    main()
