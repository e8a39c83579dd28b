"""The MCP server, through the SDK's own client over standard input and output."""

import asyncio
import os
import re
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
import requests
from mcp import Client, StdioServerParameters
from mcp.types import ListRootsResult, Root

from support import cli, commit, write_files

CODEKB = str(Path(sys.executable).with_name("codekb"))


def server(*args, cwd=None, env=None, **options):
    parameters = StdioServerParameters(
        command=CODEKB, args=["mcp", *map(str, args)], cwd=cwd, env=os.environ | (env or {})
    )
    return Client(parameters, **options)


async def call(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert not result.is_error, result.content
    return result.structured_content


def test_every_tool_answers_with_places_and_policies(kb_dir):
    calls = {
        "search": {"query": "growl", "kind": ["function"]},
        "sql": {"query": "select path, edit_policy from kb_nodes where type = 'File'"},
        "show": {"name": "growl"},
        "outline": {"name": "questions/zoo/animals.py"},
        "callers": {"name": "growl"},
        "callees": {"name": "morning_round"},
        "implementations": {"name": "Lion"},
        "dependencies": {"name": "morning_round"},
        "impact": {"name": "growl", "limit": 2},
        "tests": {"name": "growl"},
        "path": {"start": "morning_round", "end": "growl"},
        "routes": {"query": "/inn"},
        "odoo_model": {"name": "sale.order"},
        "odoo_view": {"name": "sale.view_order_form"},
    }

    async def session():
        async with server("--kb", kb_dir, "--no-refresh", "--json") as client:
            tools = (await client.list_tools()).tools
            assert {tool.name for tool in tools} - {"cypher"} == {
                "overview",
                "context",
                "review",
                *calls,
            }
            assert all(tool.description and tool.annotations.read_only_hint for tool in tools)
            for tool, arguments in calls.items():
                reply = await call(client, tool, **arguments)
                if tool not in ("tests", "odoo_view"):
                    assert {"path", "edit_policy"} <= reply["rows"][0].keys(), tool
                assert reply["truncated"] == (reply["total"] > len(reply["rows"])), tool
                assert reply["graph"] == {"stale": False}
            context = await call(client, "context", query="the noise of a lion", tokens=1000)
            assert "questions/zoo/animals.py" in {piece["path"] for piece in context["pieces"]}

            unseen = (await call(client, "callers", name="Lion.make_noise"))["blind_spots"]
            assert (unseen["total"], unseen["places"][-1]["path"]) == (2, "questions/zoo/card.html")

            assert "--no-refresh" in (await client.call_tool("review", {})).content[0].text

            wrong = await client.call_tool("callers", {"name": "make_noise"})
            assert wrong.is_error
            assert "'make_noise' is ambiguous" in wrong.content[0].text
            schema = (await client.read_resource("codekb://schema")).contents[0].text
            assert "- short_name varchar: The bare name as written." in schema
            assert "- DEFINED_IN: File → OdooModule" in schema

    asyncio.run(session())


def test_it_starts_with_no_graph_and_follows_edits_even_if_its_watcher_dies(tmp_path):
    root = commit(tmp_path / "repo", {"a.py": "def first():\n    return 'old'\n"})

    async def when_fresh(client):
        async with asyncio.timeout(300):
            while True:
                result = await client.call_tool("show", {"name": "first"})
                if not result.is_error and "moved past" not in result.content[0].text:
                    return result.content[0].text

    async def session():
        async with server("--no-refresh", cwd=root) as reader:
            async with server("--no-embed", cwd=root) as builder:
                assert await when_fresh(builder) == "a.py:1-2\ndef first():\n    return 'old'"
                (watcher,) = (p for p in psutil.Process().children(True) if "watch" in p.cmdline())
                watcher.kill()
                write_files(root, {"a.py": "def first():\n    return 'new'\n"})
                assert "'new'" in await when_fresh(builder)

            write_files(root, {"a.py": "def first():\n    return 'newest'\n"})
            stale = (await reader.call_tool("show", {"name": "first"})).content[0].text
            assert "so read the file" in stale
            assert "return" not in stale

    asyncio.run(session())


def test_over_http_it_wants_its_token_its_host_and_no_origin(kb_dir):
    token = "a-secret-of-some-length"
    command = [CODEKB, "mcp", "--http", "--port", "0", "--no-refresh", "--kb", kb_dir]
    asked = {"name": "callers", "arguments": {"name": "growl"}}
    body = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": asked}
    env = os.environ | {"CODEKB_MCP_TOKEN": token}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env) as served:
        try:
            url = re.search(r"http://\S+", served.stdout.readline())[0]
            client = requests.Session()
            client.trust_env = False
            client.headers.update({"Accept": "application/json, text/event-stream"})
            assert client.post(url, json=body).status_code == 401
            client.headers.update({"Authorization": f"Bearer {token}"})
            assert "Lion.make_noise" in client.post(url, json=body).text
            assert (
                client.post(url, json=body, headers={"Host": "elsewhere.example"}).status_code
                == 421
            )
            assert (
                client.post(url, json=body, headers={"Origin": "http://localhost"}).status_code
                == 403
            )
        finally:
            served.terminate()
    refusal = cli("mcp", "--http", "--allow-host", "team.example", "--kb", kb_dir, status=2).stderr
    assert "CODEKB_MCP_TOKEN" in refusal


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_in_a_home_folder_it_takes_the_clients_roots_or_nothing(tmp_path, mode):
    home = commit(tmp_path / "home", {".config/tool.yml": ""})
    started = {"cwd": home, "env": {"HOME": str(home)}, "mode": mode}

    def naming(*folders):
        async def list_roots(_):
            return ListRootsResult(roots=[Root(uri=folder.as_uri()) for folder in folders])

        return list_roots

    async def session():
        for roots in (None, naming(home, Path("/"))):
            async with server("--no-embed", list_roots_callback=roots, **started) as client:
                refused = await client.call_tool("callers", {"name": "growl"})
                assert "Give it the repository's path" in refused.content[0].text
        project = write_files(home / "project", {"a.py": ""})
        async with server("--no-refresh", list_roots_callback=naming(project), **started) as client:
            early = await client.call_tool("callers", {"name": "growl"})
            assert "There is no graph yet" in early.content[0].text

    asyncio.run(session())
    assert not (home / ".codekb").exists()
    assert "holds a home folder" in cli("mcp", home, env={"HOME": home}, status=2).stderr
