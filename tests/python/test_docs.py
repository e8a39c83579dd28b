"""The manual's examples run, its links lead somewhere, and it leaves nothing public out."""

import pkgutil
import re
import shlex

import pytest

from codekb import commands
from codekb_extract.files.settings import FIELDS
from support import PROJECT, cli

PAGES = [PROJECT / "README.md", *sorted(PROJECT.glob("docs/*.md"))]
QUERY_COMMANDS = r"sql|find|show|outline|callers|callees|implementations|impact|path|odoo"


def blocks(language):
    return [
        pytest.param(block, id=f"{page.stem}-{number}")
        for page in PAGES
        for number, block in enumerate(
            re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.S)
        )
    ]


def text_of(page):
    return (PROJECT / "docs" / page).read_text()


@pytest.mark.parametrize("query", blocks("sql"))
def test_a_sql_example_runs(graph, query):
    assert graph.sql(query).arrow().num_columns


@pytest.mark.parametrize("block", [b for b in blocks("python") if "codekb.open()" in b.values[0]])
def test_a_python_example_prints(block, kb_dir, monkeypatch, capsys):
    monkeypatch.setenv("CODEKB_DIR", str(kb_dir))
    exec(block, {})
    assert capsys.readouterr().out


@pytest.mark.parametrize(
    "line",
    [
        line
        for block in blocks("sh")
        for line in re.findall(rf"(?m)^(?:\S*/)?codekb ((?:{QUERY_COMMANDS}) .*)", block.values[0])
    ],
)
def test_a_shell_example_prints(line, kb_dir):
    assert cli(*shlex.split(line, comments=True), "--kb", kb_dir).stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_to_files(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.S)
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_page_command_setting_and_table_is_listed(graph):
    names = [module.name for module in pkgutil.iter_modules(commands.__path__)]
    tables = graph.sql(
        "select table_name from information_schema.tables where table_catalog = 'kb'"
    )
    missing = [
        *(p.name for p in PAGES[1:] if f"(docs/{p.name})" not in PAGES[0].read_text()),
        *(n for n in names if n[0] != "_" and f"`codekb {n}" not in text_of("commands.md")),
        *(key for key in FIELDS if f"`{key}`" not in text_of("settings.md")),
        *(table for (table,) in tables if f"`{table}`" not in text_of("schema.md")),
    ]
    assert missing == []
