"""What an agent reads."""

import asyncio

import pytest
from mcp.server.mcpserver.exceptions import ToolError

from codekb.agents import paging
from codekb.agents.server import Server
from codekb.agents.workspace import Workspace
from support import cli, git


@pytest.fixture(scope="module")
def ask(kb_dir):
    workspace = Workspace(str(kb_dir), refreshes=False, embeds=False)
    workspace.open_given([])
    server = Server(workspace, 60)
    return lambda tool, **arguments: asyncio.run(server.call_tool(tool, arguments)).content[0].text


def test_callers_gives_the_calling_line_in_fewer_bytes_than_grep(ask, repository):
    answer = ask("callers", name="growl")
    assert answer.startswith("questions/zoo/animals.py\n")
    assert "Lion.make_noise: return growl(" in answer
    assert len(answer) <= len(git(repository, "grep", "-n", "growl"))


@pytest.mark.parametrize(
    ("tool", "arguments", "text"),
    [
        ("search", {"query": "growl"}, "growl: def growl("),
        ("callees", {"name": "Lion.make_noise"}, "<- line"),
        ("impact", {"name": "growl", "limit": 1}, "for more, offset=1"),
        ("tests", {"name": "growl"}, "::test_"),
        ("routes", {"query": "/inn"}, "GET /inn"),
        ("odoo_model", {"name": "sale.order", "member": "action_confirm"}, "[no_touch]"),
        ("odoo_model", {"name": "sale.order", "kind": "access"}, "gives anyone access"),
        ("odoo_view", {"name": "sale.view_order_form"}, "sale_approval/views"),
        ("sql", {"query": "select 1 as a, 'x' as b"}, "a\tb\n1\tx"),
        ("context", {"query": "the noise of a lion"}, "def make_noise"),
        ("overview", {}, "To run the tests:"),
    ],
)
def test_a_tool_answers_in_text(ask, tool, arguments, text):
    assert text in ask(tool, **arguments)


def test_an_outline_stops_at_its_depth(ask):
    assert "make_noise" in ask("outline", name="questions/zoo/animals.py")
    assert "make_noise" not in ask("outline", name="questions/zoo/animals.py", depth=1)


def test_a_long_text_can_be_read_to_its_end(ask, repository, monkeypatch):
    monkeypatch.setattr(paging, "MOST_PAGE_BYTES", 300)
    lines, start = [], 0
    while start is not None:
        _, *page = ask("show", name="questions/zoo/animals.py", from_line=start).split("\n")
        start = int(page.pop().rpartition("=")[2]) if "from_line=" in page[-1] else None
        lines += page
    whole = (repository / "questions/zoo/animals.py").read_text()
    assert len(whole) > 300
    assert "\n".join(lines).split() == whole.split()


def test_an_unknown_argument_is_an_error(ask):
    with pytest.raises(ToolError, match="no argument 'symbol'; it takes name, limit, offset"):
        ask("callers", symbol="growl")


def test_the_overview_is_short_and_can_be_drawn(graph, kb_dir):
    assert len(str(graph.overview())) < 6000
    assert "-->" in cli("overview", "--mermaid", "--kb", kb_dir).stdout
