"""Each source file under tests/fixtures/<language> notes, under a line, what that line leads to.

`UPDATE_SNAPSHOTS=1 pytest tests/python/resolution` rewrites the notes. Read the diff.
"""

import os
import re
from collections import defaultdict

import pytest

from support import FIXTURES, skip_without_grammar

LANGUAGES = (
    "bash",
    "c",
    "cpp",
    "csharp",
    "dart",
    "elixir",
    "fortran",
    "go",
    "graphql",
    "groovy",
    "haskell",
    "java",
    "javascript",
    "julia",
    "kotlin",
    "lua",
    "objc",
    "ocaml",
    "perl",
    "php",
    "powershell",
    "protobuf",
    "python",
    "ruby",
    "rust",
    "scala",
    "solidity",
    "swift",
    "terraform",
    "typescript",
    "zig",
)
COMMENT_MARKS = {".py": "#", ".lua": "--"} | dict.fromkeys(
    (".cs", ".go", ".java", ".js", ".jsx", ".kt", ".cjs", ".mjs", ".rs", ".ts", ".tsx"), "//"
)
COMMENT_MARKS |= dict.fromkeys((".c", ".h", ".cc", ".cpp", ".hpp", ".cu", ".m"), "//")
COMMENT_MARKS |= {".php": "//", ".rb": "#"}
COMMENT_MARKS |= dict.fromkeys((".dart", ".groovy", ".proto", ".scala", ".sol", ".swift"), "//")
COMMENT_MARKS |= {".graphql": "#", ".tf": "#", ".zig": "//"}
COMMENT_MARKS |= dict.fromkeys((".sh", ".ps1", ".pl", ".pm", ".ex", ".jl"), "#")
COMMENT_MARKS |= {".hs": "--", ".ml": "(*", ".f": "!", ".f90": "!"}
CLOSING_MARKS = {".ml": " *)"}
SOURCES = sorted(
    file.relative_to(FIXTURES).as_posix()
    for language in LANGUAGES
    for file in (FIXTURES / language).rglob("*")
    if file.suffix in COMMENT_MARKS
)
NOTE = re.compile(r"\s*(#|//|--|!|\(\*) \^ ")
NOTES = """
    select
        src.path,
        unnest(coalesce((edges.attrs -> 'lines')::int[], [src.line_start])) as line,
        concat_ws(
            ' ',
            lower(edges.type),
            if(dst.type = 'Symbol', dst.name, null),
            if(dst.type = 'Symbol' and dst.path != src.path, 'in', null),
            if(dst.path != src.path, regexp_replace(dst.path, '^[^/]*/', ''), null),
            'by ' || (edges.attrs ->> 'receiver')
        ) as note
    from kb_edges as edges
    inner join kb_nodes as src on edges.src_id = src.id and src.type in ('File', 'Symbol')
    inner join kb_nodes as dst on edges.dst_id = dst.id and dst.type in ('File', 'Symbol')
    where edges.type not in ('CONTAINS', 'DECLARES', 'FOLLOWED_BY')
    union
    select path, line, format('{} {}? {}', lower(type), name, reason) as note
    from kb_unresolved
    where reason != 'external'
    order by all
"""


@pytest.fixture(scope="module")
def notes(graph):
    by_line = defaultdict(list)
    for path, line, note in graph.sql(NOTES):
        by_line[path, line].append(note)
    return by_line


@pytest.mark.parametrize("path", SOURCES)
def test_the_notes_under_each_line_are_what_it_resolves_to(path, notes):
    skip_without_grammar(path)
    file = FIXTURES / path
    end = CLOSING_MARKS.get(file.suffix, "")
    written = file.read_text(encoding="utf-8")
    resolved = ""
    for number, line in enumerate(written.splitlines(keepends=True), start=1):
        if not NOTE.match(line):
            margin = line[: len(line) - len(line.lstrip())] + COMMENT_MARKS[file.suffix]
            resolved += line + "".join(f"{margin} ^ {note}{end}\n" for note in notes[path, number])
    if os.environ.get("UPDATE_SNAPSHOTS"):
        file.write_text(resolved, encoding="utf-8")
    else:
        assert resolved == written
