"""Ask the client which folders it works in. MCP lets a server ask only during a request."""

import functools
import inspect
from collections.abc import Callable
from typing import Annotated, Any

from mcp.server.mcpserver import Context, ListRoots, Resolve
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ListRootsResult

from codekb.agents.workspace import Workspace
from codekb.errors import InputError


def asking_for_roots(tool: Callable[..., Any], workspace: Workspace) -> Callable[..., Any]:
    """`tool`, with a parameter that the SDK fills, and that opens the workspace first."""

    def ask(context: Context) -> ListRoots | ListRootsResult:
        can_answer = context.client_capabilities and context.client_capabilities.roots
        return ListRoots() if can_answer and not workspace.is_open else ListRootsResult(roots=[])

    @functools.wraps(tool)
    def with_roots(roots: ListRootsResult, **arguments: Any) -> Any:
        try:
            workspace.open_roots([str(root.uri) for root in roots.roots])
            workspace.require()
        except InputError as error:
            raise ToolError(str(error)) from None
        return tool(**arguments)

    annotation = Annotated[ListRootsResult, Resolve(ask)]
    signature = inspect.signature(tool)
    roots = inspect.Parameter("roots", inspect.Parameter.KEYWORD_ONLY, annotation=annotation)
    signature = signature.replace(parameters=[*signature.parameters.values(), roots])
    vars(with_roots)["__signature__"] = signature
    with_roots.__annotations__ = {**tool.__annotations__, "roots": annotation}
    return with_roots
