"""The MCP server, through the SDK's own client over standard input and output."""

import asyncio
import os
import sys
from pathlib import Path

import pytest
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
        "search": {"text": "growl", "kind": ["function"]},
        "sql": {"query": "select path, edit_policy from kb_nodes where type = 'File'"},
        "show": {"name": "growl"},
        "outline": {"path": "questions/zoo/animals.py"},
        "callers": {"name": "growl"},
        "callees": {"name": "morning_round"},
        "implementations": {"name": "Lion"},
        "dependencies": {"name": "morning_round"},
        "impact": {"name": "growl", "limit": 2},
        "tests": {"name": "growl"},
        "path": {"start": "morning_round", "end": "growl"},
        "routes": {"containing": "/inn"},
        "odoo_model": {"model": "sale.order"},
        "odoo_view": {"xml_id": "sale.view_order_form"},
    }

    async def session():
        async with server("--kb", kb_dir, "--no-refresh") as client:
            tools = (await client.list_tools()).tools
            assert {tool.name for tool in tools} - {"cypher"} == {"context", "review", *calls}
            assert all(tool.description and tool.annotations.read_only_hint for tool in tools)
            for tool, arguments in calls.items():
                reply = await call(client, tool, **arguments)
                assert {"path", "edit_policy"} <= reply["rows"][0].keys(), tool
                assert reply["truncated"] == (reply["total"] > len(reply["rows"])), tool
                assert reply["graph"] == {"stale": False}
            context = await call(client, "context", task="the noise of a lion", tokens=1000)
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


def test_it_starts_with_no_graph_and_follows_edits_beside_another_server(tmp_path):
    root = commit(tmp_path / "repo", {"a.py": "def first(): ...\n"})
    symbols = {"query": "select name from kb_symbols order by name"}

    async def until_fresh(client):
        async with asyncio.timeout(300):
            while True:
                result = await client.call_tool("sql", symbols)
                if not result.is_error and not result.structured_content["graph"]["stale"]:
                    return [row["name"] for row in result.structured_content["rows"]]
                await asyncio.sleep(2)

    async def session():
        async with (
            server("--no-embed", cwd=root) as builder,
            server("--no-refresh", cwd=root) as reader,
        ):
            early = await builder.call_tool("sql", symbols)
            assert "There is no graph yet. A build is under way" in early.content[0].text
            assert await until_fresh(builder) == ["first"]

            write_files(root, {"b.py": "def second(): ...\n"})
            assert (
                "has moved past the graph" in (await call(reader, "sql", **symbols))["graph"]["why"]
            )
            assert await until_fresh(reader) == ["first", "second"]

    asyncio.run(session())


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
