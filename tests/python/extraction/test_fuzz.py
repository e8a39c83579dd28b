"""Seeded mutations of every fixture: no reader fails, and the graph of them all still publishes."""

import random

import pytest

import codekb
from codekb_extract.api.facts import Problem
from codekb_extract.engine.reading import read_file, to_batch
from support import FIXTURES, PROJECT, build, commit

SAMPLES = {
    file.relative_to(PROJECT).as_posix(): file.read_bytes()
    for folder in (PROJECT / "example/addons", FIXTURES)
    for file in sorted(folder.rglob("*"))
    if file.is_file() and "__pycache__" not in file.parts
}
NOISE = [
    b"\0",
    b"\xff",
    b"\\",
    b"'",
    b'"',
    b"{",
    b"}",
    b"(",
    b"<",
    b"../",
    b"\r",
    b"*",
    b"\n\n",
    "é".encode(),
]


def mutated(content, chance):
    for _ in range(chance.randint(1, 4)):
        start = chance.randint(0, len(content))
        end = min(start + chance.randint(0, 60), len(content))
        lines = content.splitlines(keepends=True) or [b""]
        line = chance.randrange(len(lines))
        content = chance.choice(
            [
                content[:start] + content[end:],
                content[:end] + content[start:],
                content[:start] + chance.choice(NOISE) + content[start:],
                content[: max(start, len(content) // 2)],
                b"".join(lines[: line + 1] + lines[line:]),
                b"".join(lines[:line] + lines[line + 1 :]),
            ]
        )
    return content


@pytest.mark.parametrize("seed", range(5))
def test_no_reader_fails(seed):
    chance, failures = random.Random(seed), []
    for path, content in SAMPLES.items():
        facts = read_file(path, mutated(content, chance))
        failures += [(path, p.reason) for p in facts.rows[Problem] if "reader failed" in p.reason]
        assert to_batch([(1, facts)]).keys == [1]
    assert failures == []


def test_a_repository_of_mutated_files_builds(tmp_path):
    chance = random.Random(0)
    files = {
        f"copy{copy}/{path}": mutated(content, chance) if chance.random() < 0.5 else content
        for copy in range(3)
        for path, content in SAMPLES.items()
        if not path.endswith((".gitignore", "codekb.toml"))
    }
    # Large enough to be cut from pages, whose ends fall inside characters.
    functions = [f"def f{n}():\n    return '{'注' * (n % 900)}'" for n in range(0, 2000, 5)]
    files["large.py"] = "\n".join(functions)
    build(commit(tmp_path / "repo", files), kb=tmp_path / "kb")
    large = "select content from kb_symbols where path = 'large.py' order by line_start"
    assert [text for (text,) in codekb.open(tmp_path / "kb").sql(large)] == functions
    indexed = codekb.open(tmp_path / "kb").sql("select path from kb_nodes where type = 'File'")
    assert {path for (path,) in indexed} == set(files)
