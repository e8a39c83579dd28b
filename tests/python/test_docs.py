"""The manual's examples are true of example/, its links work, and it leaves nothing public out.

A `sql`, `python` or `sh` block must run. A `console` block must also print what it shows, where
`...` stands for any text. A `text` block is not run.
"""

import doctest
import pkgutil
import re
import shlex
import shutil

import pytest
import yaml

import codekb
from codekb import commands
from codekb_extract.files.settings import FIELDS
from support import PROJECT, build, cli

PAGES = [*sorted(PROJECT.glob("*.md")), *sorted(PROJECT.glob("docs/*.md"))]
QUERY_COMMANDS = r"sql|find|show|outline|callers|callees|implementations|impact|path|odoo"


@pytest.fixture(scope="module")
def example(once):
    """The folder of the graph that `make graph` builds."""

    def fill(folder):
        generated = shutil.ignore_patterns(".codekb", "reports")
        shutil.copytree(PROJECT / "example", folder / "example", ignore=generated)
        build(folder / "example", kb=folder / "kb")

    return once("example", fill) / "kb"


def blocks(language):
    return [
        pytest.param(block, id=f"{page.stem}-{number}")
        for page in PAGES
        for number, block in enumerate(
            re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.S)
        )
    ]


def text_of(page):
    return (PROJECT / page).read_text()


def prose_of(page):
    return re.sub(r"(?ms)^(```+).*?^\1$", "", page.read_text())


@pytest.mark.parametrize("block", blocks("console"))
def test_a_command_prints_what_the_page_shows(block, example):
    # A quoted argument may run over several lines.
    line, shown = re.fullmatch(r'\$ codekb ((?:"[^"]*"|[^"\n])*)\n(.*)', block, re.S).groups()
    printed = cli(*shlex.split(line), "--kb", example).stdout
    assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed


@pytest.mark.parametrize("query", blocks("sql"))
def test_a_sql_example_runs(query, example):
    assert codekb.open(example).sql(query).arrow().num_columns


@pytest.mark.parametrize("block", [b for b in blocks("python") if "codekb.open()" in b.values[0]])
def test_a_python_example_prints(block, example, monkeypatch, capsys):
    monkeypatch.setenv("CODEKB_DIR", str(example))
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
def test_a_shell_example_prints(line, example):
    assert cli(*shlex.split(line, comments=True), "--kb", example).stdout


def anchors_of(page):
    """The anchors that GitHub makes of the headings."""
    headings = re.findall(r"(?m)^#+ (.*)", prose_of(page))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_to_files_and_headings(page):
    def exists(link):
        path, _, anchor = link.partition("#")
        file = page.parent / path if path else page
        return file.exists() and (not anchor or anchor in anchors_of(file))

    links = re.findall(r"\]\((?!https?:)([^)]+)", re.sub(r"`[^`\n]*`", "", prose_of(page)))
    assert [link for link in links if not exists(link)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_the_files_of_the_project_that_a_page_names_exist(page):
    folders = "benchmarks|extract|macros|seeds|src/codekb|tests/python|tests/fixtures"
    folders += "|models/(?:staging|intermediate|marts)"
    paths = re.findall(rf"[` ]((?:{folders})/[a-z0-9_./]*)`", prose_of(page))
    assert [path for path in paths if not (PROJECT / path).exists()] == []


def test_every_page_command_setting_and_table_is_listed(example):
    pages = [page.relative_to(PROJECT) for page in PAGES if page.name != "README.md"]
    names = [module.name for module in pkgutil.iter_modules(commands.__path__)]
    tables = codekb.open(example).sql(
        "select table_name from information_schema.tables where table_catalog = 'kb'"
    )
    missing = [
        *(page for page in pages if f"({page})" not in text_of("README.md")),
        *(n for n in names if n[0] != "_" and f"`codekb {n}" not in text_of("docs/commands.md")),
        *(key for key in FIELDS if f"`{key}`" not in text_of("docs/settings.md")),
        *(table for (table,) in tables if f"`{table}`" not in text_of("docs/schema.md")),
    ]
    assert missing == []


def test_the_views_of_the_lineage_site_select_what_exists():
    views = re.findall(r"(?m)^    '[\w-]+': '(.*)',$", text_of("models/overview.md"))
    paths = [p.relative_to(PROJECT) for d in ("models", "seeds") for p in (PROJECT / d).rglob("*")]
    groups = yaml.safe_load(text_of("models/_groups.yml"))["groups"]
    exposures = yaml.safe_load(text_of("models/_exposures.yml"))["exposures"]
    known = {
        *(path.stem for path in paths if path.suffix),
        *(".".join(["codekb", *path.parts[1:]]) for path in paths),
        *(f"group:{group['name']}" for group in groups),
        *(f"exposure:{exposure['name']}" for exposure in exposures),
    }
    selected = {selector.removeprefix("1+") for view in views for selector in view.split()}
    assert selected
    assert selected - known == set()
