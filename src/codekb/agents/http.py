"""Serve MCP over streamable HTTP, so that a team can share one graph."""

import secrets
import socket
from collections.abc import Sequence

from mcp.server.mcpserver import MCPServer
from mcp.server.transport_security import TransportSecuritySettings
from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from codekb.errors import InputError

LOOPBACK_NAMES = ("127.0.0.1", "localhost", "::1")
TOKEN_VARIABLE = "CODEKB_MCP_TOKEN"
SHORTEST_TOKEN = 16


def check_token(host: str, other_names: Sequence[str], token: str) -> None:
    """Another name for a loopback server means that a proxy passes requests on to it."""
    is_shared = host not in LOOPBACK_NAMES or other_names
    if (is_shared or token) and len(token) < SHORTEST_TOKEN:
        raise InputError(
            f"set {TOKEN_VARIABLE} to a secret of at least {SHORTEST_TOKEN} characters, "
            "which a server that other machines can reach must have"
        )


def make_app(server: MCPServer, host: str, other_names: Sequence[str], token: str) -> ASGIApp:
    own = () if host in LOOPBACK_NAMES else (host, socket.gethostname())
    names = [f"[{name}]" if ":" in name else name for name in (*LOOPBACK_NAMES, *own, *other_names)]
    # No origin is allowed, since only a browser sends one, and no page has business here.
    security = TransportSecuritySettings(allowed_hosts=[*names, *(f"{name}:*" for name in names)])
    app = server.streamable_http_app(transport_security=security, stateless_http=True)

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        if token and scope["type"] != "lifespan":
            given = Headers(scope=scope).get("authorization", "")
            if not secrets.compare_digest(given.encode(), f"Bearer {token}".encode()):
                refusal = PlainTextResponse(
                    "Send the server's token.", 401, {"WWW-Authenticate": "Bearer"}
                )
                return await refusal(scope, receive, send)
        return await app(scope, receive, send)

    return guarded
