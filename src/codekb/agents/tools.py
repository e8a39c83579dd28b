"""The MCP tools. Each is a thin wrapper on one method of the query layer.

An agent chooses a tool by its docstring, so each starts with the question that it answers.
"""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from mcp.types import CallToolResult as Said
from pydantic import Field

from codekb.agents.guarded_query import run_guarded
from codekb.agents.paging import MOST_ROWS, page, source_page
from codekb.agents.replies import Replier, Write
from codekb.agents.text import Reply, Writer
from codekb.agents.workspace import Workspace
from codekb.errors import InputError
from codekb.graph import Graph
from codekb.query.odoo import PartKind
from codekb.query.result import Result
from codekb_extract.files.zones import EditPolicy

SEARCH_DEPTH = 100
"""How many hits a search has to page through."""
MOST_CONTEXT_TOKENS = 15_000
"""By codekb's estimate, which a client's own count can exceed by half."""

Name = Annotated[str, Field(description="Such as total, Cart.total, a path, path:line or GET /url")]
Limit = Annotated[int, Field(ge=1, le=MOST_ROWS)]
Offset = Annotated[int, Field(ge=0)]
Depth = Annotated[int, Field(ge=1)]


class Tools:
    def __init__(self, workspace: Workspace, replier: Replier, sql_seconds: int) -> None:
        self._workspace, self._replier, self._sql_seconds = workspace, replier, sql_seconds

    @property
    def _graph(self) -> Graph:
        return self._workspace.require()[1]

    def overview(self) -> Said:
        """What is this repository? Its components, entry points, main types and test commands."""
        return self._replier.reply(lambda: {"text": str(self._graph.overview())})

    def context(self, query: str, tokens: Annotated[int, Field(ge=200)] = 4000) -> Said:
        """What must I read for this task? Give the task, question or whole bug report as `query`.

        Returns the source of the relevant code with its callers and tests, within `tokens`.
        """

        def packed() -> Reply:
            form = "json" if self._replier.as_json else "markdown"
            found = self._graph.context(query, min(tokens, MOST_CONTEXT_TOKENS), format=form)
            if not self._replier.as_json:
                return {"text": str(found)}
            total = len(found.pieces) + found.left_out
            return found.dict() | {"total": total, "truncated": found.left_out > 0}

        return self._replier.reply(packed)

    def search(
        self,
        query: str,
        kind: Annotated[list[str] | None, Field(description="Such as class or method")] = None,
        language: str | None = None,
        path: Annotated[str | None, Field(description="What the path starts with")] = None,
        within: Annotated[str | None, Field(description="A class or folder")] = None,
        edit_policy: EditPolicy | None = None,
        only: Literal["symbols", "sections", "files"] | None = None,
        repo: str | None = None,
        limit: Limit = 10,
        offset: Offset = 0,
    ) -> Said:
        """Where is it? Finds code and docs by name, by a message in them, or by what they do."""
        given = {"kind": kind, "language": language, "path": path, "within": within}
        given |= {"edit_policy": edit_policy, "only": only, "repo": repo}
        filters: Any = {name: value for name, value in given.items() if value}
        return self._page(lambda: self._graph.search(query, SEARCH_DEPTH, **filters), limit, offset)

    def show(
        self, name: Name, from_line: Offset = 0, limit: Limit = 10, offset: Offset = 0
    ) -> Said:
        """The source of one function, class, section or file, without reading the rest."""
        return self._replier.reply(
            lambda: source_page(self._graph.show(name), from_line, limit, offset),
            Writer.sources,
            offset,
        )

    def outline(
        self, name: Name, depth: Depth | None = None, limit: Limit = 100, offset: Offset = 0
    ) -> Said:
        """What is in this file, folder or class? Signatures and lines, `depth` levels down."""
        return self._page(lambda: self._graph.outline(name, depth), limit, offset, Writer.outline)

    def callers(self, name: Name, limit: Limit = 50, offset: Offset = 0) -> Said:
        """Who calls it? Use this in place of grep: it tells namesakes apart and follows bases.

        Gives each calling line, and then the other lines that hold the name.
        """
        return self._page(lambda: self._graph.callers(name), limit, offset, Writer.uses)

    def callees(self, name: Name, limit: Limit = 50, offset: Offset = 0) -> Said:
        """What does it call, and where is each of those declared?"""
        return self._page(lambda: self._graph.callees(name), limit, offset)

    def implementations(self, name: Name, limit: Limit = 50, offset: Offset = 0) -> Said:
        """What extends this type, even a library's, or overrides this method?"""
        return self._page(lambda: self._graph.implementations(name), limit, offset)

    def dependencies(
        self, name: Name, depth: Depth = 1, limit: Limit = 50, offset: Offset = 0
    ) -> Said:
        """What does it need? All that it and its members use, call and extend."""
        return self._page(lambda: self._graph.dependencies(name, depth), limit, offset)

    def impact(
        self,
        name: Name,
        depth: Depth | None = None,
        body_only: Annotated[bool, Field(description="Its signature stays as it is")] = False,
        editable: Annotated[bool, Field(description="Only code that may be edited")] = False,
        tests: Annotated[bool | None, Field(description="Only tests, or none")] = None,
        limit: Limit = 20,
        offset: Offset = 0,
    ) -> Said:
        """What would a change to it affect? With depth=1, every use of a field, type or table."""
        options: Any = {"body_only": body_only, "editable": editable, "tests": tests}
        return self._page(
            lambda: self._graph.impact(name, depth, **options), limit, offset, Writer.uses
        )

    def tests(self, name: Name, wide: bool = False, limit: Limit = 30, offset: Offset = 0) -> Said:
        """Which tests run it? Gives selectors that the test runner takes as they are."""
        return self._page(lambda: self._graph.tests(name, wide=wide), limit, offset, Writer.tests)

    def review(self, since: str | None = None) -> Said:
        """What did my edits break, and which tests must I run? Call it before you finish.

        It compares the files with the git ref `since`, by default the main branch.
        """
        from codekb.review.for_people import as_text

        def reviewed() -> Reply:
            if not self._workspace.refreshes:
                raise InputError("a review builds the graph, and this server has --no-refresh")
            found = self._graph.review(since)
            return {"errors": found.errors, "text": as_text(found)}

        return self._replier.reply(reviewed)

    def path(self, start: Name, end: Name) -> Said:
        """How does `start` lead to `end`? A shortest chain of calls and other dependencies."""
        return self._page(lambda: self._graph.path(start, end), MOST_ROWS, 0)

    def routes(self, query: str = "", limit: Limit = 100, offset: Offset = 0) -> Said:
        """Which code answers a URL? The HTTP routes that hold `query`, with their handlers."""
        return self._page(lambda: self._graph.routes(query), limit, offset, Writer.routes)

    def odoo_model(
        self,
        name: str,
        kind: PartKind | Literal["access"] | None = None,
        member: str | None = None,
        limit: Limit = 100,
        offset: Offset = 0,
    ) -> Said:
        """What has an Odoo model such as sale.order, once merged? Or who has access to it?

        `member`, a name or a glob, lists a method's overrides in call order.
        """
        if kind == "access":
            return self._page(lambda: self._graph.odoo_access(name), limit, offset, Writer.table)
        return self._page(
            lambda: self._graph.odoo_model(name, kind=kind, member=member), limit, offset
        )

    def odoo_view(self, name: str, limit: Limit = 200, offset: Offset = 0) -> Said:
        """What does the Odoo view with this XML id finally hold, and who added each element?"""
        return self._page(lambda: self._graph.odoo_view_elements(name), limit, offset, Writer.view)

    def sql(self, query: str, limit: Limit = 50, offset: Offset = 0) -> Said:
        """Anything else: one DuckDB SELECT on the tables that codekb://schema describes.

        `from kb_findings` lists faults, and `from dead()` dead code. Order it before paging.
        """
        asked, source = (
            (query, limit, offset, self._sql_seconds),
            self._graph.folder.require_generation,
        )
        return self._replier.reply(
            lambda: run_guarded("sql", source(), *asked), Writer.table, offset
        )

    def cypher(self, query: str, limit: Limit = 50, offset: Offset = 0) -> Said:
        """One read-only Cypher query, such as MATCH (a:Symbol)-[:CALLS*1..2]->(b) RETURN b.name."""
        asked, source = (query, limit, offset, self._sql_seconds), self._graph.cypher_file
        return self._replier.reply(
            lambda: run_guarded("cypher", source(), *asked), Writer.table, offset
        )

    def _page(
        self, ask: Callable[[], Result], limit: int, offset: int, write: Write = Writer.declarations
    ) -> Said:
        return self._replier.reply(lambda: page(ask(), limit, offset), write, offset)
