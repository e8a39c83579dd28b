"""Answer a tool call from a graph that is up to date, or say that it is not."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult, TextContent

from codekb.agents.text import Reply, Writer
from codekb.agents.workspace import Workspace
from codekb.errors import BuildError, InputError
from codekb.formats import json_text, printable
from codekb.query.lines import Row

Write = Callable[[Writer, Sequence[Row]], Iterable[str]]
SOURCE_FIELDS = ("content", "text", "signature")


class Replier:
    def __init__(self, workspace: Workspace, *, as_json: bool) -> None:
        self._workspace, self.as_json = workspace, as_json

    def reply(
        self, ask: Callable[[], Reply], write: Write | None = None, offset: int = 0
    ) -> CallToolResult:
        """A reply has either `rows` for `write`, or its own `text`."""
        refresher, graph = self._workspace.require()
        # Asked first, so that a build that ends meanwhile never makes an old answer look fresh.
        state = refresher.caught_up()
        if not graph.folder.generation():
            raise ToolError(f"There is no graph yet. {refresher.outlook()}")
        try:
            changed = set(graph.changed_files()) if state["stale"] else set()
            reply = ask()
            for row in (*reply.get("rows", ()), *reply.get("blind_spots", {}).get("places", ())):
                if str(row.get("path")) in changed:
                    row |= {field: None for field in SOURCE_FIELDS if field in row}
            if self.as_json:
                return _result(json_text(reply | {"graph": state}), reply | {"graph": state})
            lines = (
                [reply["text"]]
                if write is None
                else _lines(Writer(graph, changed), reply, write, offset)
            )
        except (InputError, BuildError) as error:
            raise ToolError("\n".join(filter(None, [str(error), state.get("why")]))) from None
        text = "\n".join(filter(None, [*lines, state.get("why")]))
        return _result(printable(text.replace("\r\n", "\n")))


def _lines(writer: Writer, reply: Reply, write: Write, offset: int) -> list[str]:
    rows = write(writer, reply["rows"]) if reply["rows"] else ["None found."]
    return [*rows, *writer.remarks(reply, offset)]


def _result(text: str, fields: dict[str, Any] | None = None) -> CallToolResult:
    return CallToolResult(content=[TextContent(type="text", text=text)], structured_content=fields)
