"""A web site on the loopback interface, which a test fills and changes as it goes."""

import hashlib
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple


class Request(NamedTuple):
    path: str
    headers: object
    time: float


def page(title, *links, body="", head=""):
    anchors = " ".join(f'<a href="{link}">link</a>' for link in links)
    return f"<html><head><title>{title}</title>{head}</head><body><h1>{title}</h1>{body} {anchors}"


def answer(status=200, body=b"", **headers):
    """A route. Underscores in the names of `headers` become hyphens."""

    def route(handler):
        content = body.encode() if isinstance(body, str) else body
        handler.send_response(status)
        for name, value in {"Content_Type": "text/html", **headers}.items():
            handler.send_header(name.replace("_", "-"), value)
        handler.send_header("Content-Length", str(len(content)))
        handler.end_headers()
        handler.wfile.write(content)

    return route


def redirect(location, status=301):
    return answer(status, Location=location)


def in_turn(*routes):
    """Each route once, and the last one from then on."""
    waiting = list(routes)
    return lambda handler: (waiting.pop(0) if len(waiting) > 1 else waiting[0])(handler)


def hang_up(handler):
    """No answer at all."""


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        site = self.server
        site.requests.append(Request(self.path, self.headers, time.monotonic()))
        route = site.routes.get(self.path, site.otherwise)
        if isinstance(route, str):
            tag = hashlib.sha256(route.encode()).hexdigest()
            is_fresh = self.headers["If-None-Match"] == tag
            route = answer(304) if is_fresh else answer(body=route, ETag=tag)
        with suppress(ConnectionError):
            route(self)

    def log_message(self, *_):
        pass


class Site(ThreadingHTTPServer):
    """`routes` maps a path to HTML, or to a function that answers the request."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.routes, self.requests = {}, []
        self.otherwise = answer(404)
        self.closing = threading.Event()

    @property
    def asked(self):
        return [request.path for request in self.requests]


@contextmanager
def serve():
    with Site() as site:
        threading.Thread(target=site.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield site
        finally:
            site.closing.set()
            site.shutdown()
