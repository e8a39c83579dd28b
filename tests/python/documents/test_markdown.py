import random

import pytest

from codekb_extract.subjects.documents import outline
from documents.reading import read


def test_sections_nest_and_end_at_their_last_line():
    document = read("a.md", "# A\n\none\n\n### Deep\n\ntwo\n\n## B\n\nthree\n\n\n# C\n")
    assert [(s.name, s.level, s.parent, s.line_start, s.line_end) for s in document.sections] == [
        ("A", 1, None, 1, 11),
        ("A > Deep", 3, 0, 5, 7),
        ("A > B", 2, 0, 9, 11),
        ("C", 1, None, 14, 14),
    ]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Top\n===\n\nUnder\n-----\n", ["Top", "Top > Under"]),
        ("# A\n```sh\n# no\n```\n~~~\n# no\n~~~\n\n    # no\n", ["A"]),
        ("# A\n````\n```\n# no\n````\n# B\n", ["A", "B"]),
        ("# A\n<!--\n# no\n<h2>no</h2>\n-->\n\n> # quoted\n\n- # listed\n\n#hashtag\n", ["A"]),
        (
            "# 2\n## Fixed\n## Fixed\n# 1\n## Fixed\n",
            ["2", "2 > Fixed", "2 > Fixed#2", "1", "1 > Fixed"],
        ),
        ("Some words.\n\n## A\n", ["(preamble)", "A"]),
        ("Only words.\n", ["(preamble)"]),
        ("<!-- licence -->\n\n# A\n", ["A"]),
        ("", []),
        ("# *Bold* `code` [link](x) ![badge](b.svg) &amp; C# ##\n", ["Bold code link & C#"]),
        ("# GET /users/{id}\n", ["GET /users/{id}"]),
        (
            '<div align="center">\n<h1><b>Logo</b> &amp; name</h1>\n</div>\n',
            ["(preamble)", "Logo & name"],
        ),
        ("---\n\nA rule, and no front matter.\n\n---\n# A\n", ["(preamble)", "A"]),
    ],
)
def test_what_starts_a_section(text, names):
    assert read("a.md", text).names == names


@pytest.mark.parametrize(
    ("front", "title"),
    [
        ("---\ntitle: Plain # remark\ntags: [a]\n---\n", "Plain"),
        ("---\n# comment\ntitle: 'It''s: quoted'\n...\n", "It's: quoted"),
        ("---\ntitle: >\n  Folded\n  twice\n---\n", "Folded twice"),
        ('+++\ntitle = "From TOML"\n+++\n', "From TOML"),
        ("---\nseo:\n  title: Nested\n---\n", "Heading"),
        ("---\n---\n", "Heading"),
    ],
)
def test_front_matter_gives_a_title_and_no_section(front, title):
    document = read("a.md", f"{front}# Heading\n")
    assert (document.title, document.names) == (title, ["Heading"])


def test_offsets_count_the_bytes_on_disk():
    content = "\ufeff# Größe\r\n\r\n## Next\r\ntext\r\n".encode()
    section = read("a.md", content).sections[1]
    assert content[section.byte_start : section.byte_end] == b"## Next\r\ntext"


def test_anchors_are_githubs_and_the_authors():
    text = '# A & B!\n## Use\n## Use\n\n<a name="Old"></a>\n\n## Própio {#own}\n'
    assert read("a.md", text).anchors == {
        "a--b": "A & B!",
        "a-b": "A & B!",
        "use": "Use",
        "use-1": "Use",
        "old": "Própio",
        "own": "Própio",
        "própio": "Própio",
    }


def test_links():
    text = """# A
[up](#Top) and ![not a link](image.png) and <me@example.org> and [mail](mailto:me@example.org)
[by name][other]
<a href="sub/">folder</a>
See HTTPS://x and https://Example.org:443/a/index.html#Part.
`[code](no.md)`

[other]: <../my%20file.md?plain=1#part>
"""
    assert read("a.md", text).links == [
        ("A", "path", "", "top"),
        ("A", "path", "../my file.md", "part"),
        ("A", "path", "sub/", None),
        ("A", "url", "https://example.org/a/", "part"),
    ]


def test_code_spans_that_could_be_names():
    text = (
        "`run()` `Config::new` `a.B#c(int)` `@cached` `vec![]` `git push` `--all` `x = 1` `Map<K>`"
    )
    assert read("a.md", text).mentions == ["Config.new", "Map", "a.B.c", "cached", "run"]


def test_myst_labels_and_roles():
    document = read(
        "a.md", "# A\n\n{ref}`Setup` {doc}`see <b>` {py:func}`~m.f`\n\n(setup)=\n## B\n"
    )
    assert document.labels == {"setup": "B"}
    assert document.links == [("A", "doc", "b", None), ("A", "label", "setup", None)]
    assert document.mentions == ["m.f"]


def test_mdx_components_hide_no_heading():
    text = """import Tabs from './tabs'
export const meta = {
  draft: true,
}

# Top {/* #start */}

<Tabs
  group="os">
## Linux
</Tabs>

{/*
# Dropped
*/}

```js
import x from 'y'
```
## After
"""
    document = read("a.mdx", text)
    assert document.names == ["Top", "Top > Linux", "Top > After"]
    assert document.anchors["start"] == "Top"


def test_headings_past_the_limit_are_reported(monkeypatch):
    monkeypatch.setattr(outline, "MAX_SECTIONS", 2)
    document = read("a.md", "# A\n# B\n# C\n")
    assert document.names == ["A", "B"]
    assert document.problems == ["more than 2 headings; the rest start no section"]


@pytest.mark.parametrize("path", ["a.md", "a.mdx", "a.rst", "a.adoc"])
def test_any_mix_of_markup_gives_sections_that_nest(path):
    pieces = [
        *("\n", "\n", "\n\n", " ", "  ", "é", "word", "# ", "## ", "== ", "====", "----", "```"),
        *("`", "``", "::", ".. ", "_a:", ":ref:", "[", "](", ")", "<<", ">>", "<h2>", "</h2>"),
        *("<A>", "{/*", "*/}", "- ", "> ", "|", "http://", "_", "import ", "[[", "]]", "\\"),
    ]
    chance = random.Random(1)
    for _ in range(300):
        document = read(path, "".join(chance.choices(pieces, k=60)))
        starts = [section.text_start for section in document.sections]
        assert starts == sorted(starts)
        assert len(set(document.names)) == len(starts)
        for section in document.sections:
            parent = document.sections[section.parent] if section.parent is not None else section
            assert parent.text_start <= section.text_start <= section.text_end <= parent.text_end
