"""One HTTP request at a time: paced, retried, and bounded in size and time."""

import math
import threading
import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from contextlib import suppress
from email.message import Message
from functools import partial
from typing import Any, NamedTuple

import requests
import urllib3
from urllib3.exceptions import DecodeError, HTTPError, InvalidHeader, ReadTimeoutError

from codekb.version import __version__
from codekb.web.limits import Limits

AGENT = "codekb"
REDIRECTS = frozenset({301, 302, 303, 307, 308})
PASSING_FAULTS = frozenset({408, 429, 500, 502, 503, 504})
BACKOFF_SECONDS = (0.5, 1.5)
MAX_RETRY_AFTER_SECONDS = 300


class FetchError(Exception):
    """One address could not be fetched. The message says why."""


class NoAnswerError(FetchError):
    """The server did not answer, so it may be down."""


class StopCrawlError(Exception):
    """The crawl cannot go on now, and can be resumed later. The message says why."""


class Response(NamedTuple):
    status: int
    headers: Mapping[str, str]
    media_type: str
    charset: str | None
    body: bytes | None
    """None unless the status is 200 and the media type was wanted."""

    @property
    def location(self) -> str | None:
        location = self.headers.get("Location") if self.status in REDIRECTS else None
        # http.client reads headers as Latin-1, and servers write this one in UTF-8.
        return location and location.encode("latin-1").decode(errors="replace")


class _Session(requests.Session):
    def resolve_redirects(self, *args: Any, **options: Any) -> Any:
        """Even when told not to follow a redirect, requests reads its whole body here."""
        return iter(())


class Client:
    def __init__(self, limits: Limits, on_wait: Callable[[str], None]) -> None:
        self.limits = limits
        self.delay = limits.delay
        self._on_wait = on_wait
        self._deadline = time.monotonic() + limits.max_time
        self._not_before = self._last_ended = -math.inf
        self._session = _Session()
        self._session.headers["User-Agent"] = f"{AGENT}/{__version__}"

    def close(self) -> None:
        self._session.close()

    def get(
        self,
        address: str,
        headers: Mapping[str, str] | None = None,
        wants: Callable[[str], bool] = lambda media_type: True,
    ) -> Response:
        """The answer after any retries. A redirect is left to the caller to follow or not."""
        for backoff in BACKOFF_SECONDS:
            with suppress(ConnectionError):
                response = self._attempt(address, headers, wants)
                if response.status not in PASSING_FAULTS:
                    return response
            self._hold(backoff)
        try:
            return self._attempt(address, headers, wants)
        except ConnectionError as error:
            raise NoAnswerError(str(error)) from error

    def _hold(self, seconds: float) -> None:
        self._not_before = max(self._not_before, time.monotonic() + seconds)

    def _attempt(
        self, address: str, headers: Mapping[str, str] | None, wants: Callable[[str], bool]
    ) -> Response:
        turn = max(self._not_before, self._last_ended + self.delay, time.monotonic())
        if turn > self._deadline:
            raise StopCrawlError(f"it reached --max-time, {self.limits.max_time:g} s")
        time.sleep(max(turn - time.monotonic(), 0))
        try:
            request = partial(self._request, address, headers, wants)
            response = _in_background(request).result(self.limits.timeout)
        except (TimeoutError, requests.RequestException, HTTPError) as error:
            raise self._explained(error) from error
        finally:
            self._last_ended = time.monotonic()
        if response.status in PASSING_FAULTS and "Retry-After" in response.headers:
            self._obey_retry_after(response.headers["Retry-After"])
        return response

    def _obey_retry_after(self, value: str) -> None:
        with suppress(InvalidHeader, ValueError):
            seconds = urllib3.Retry().parse_retry_after(value)
            if seconds > MAX_RETRY_AFTER_SECONDS:
                raise StopCrawlError(
                    f"the server asks for a pause of {seconds:.0f} s (Retry-After)"
                )
            self._on_wait(f"the server asks for a pause of {seconds:.0f} s")
            self._hold(seconds)

    def _explained(self, error: Exception) -> Exception:
        if isinstance(error, TimeoutError | requests.Timeout | ReadTimeoutError):
            return self._timed_out()
        if isinstance(error, DecodeError):
            return FetchError("its compressed body is corrupt")
        cause: BaseException = error
        while deeper := cause.__cause__ or cause.__context__:
            cause = deeper
        reason = getattr(cause, "strerror", None) or str(cause)
        if isinstance(error, requests.exceptions.SSLError):
            return NoAnswerError(f"TLS failed: {reason}")
        return ConnectionError(f"the connection failed: {reason}")

    def _timed_out(self) -> NoAnswerError:
        return NoAnswerError(f"timed out after {self.limits.timeout:g} s (--timeout)")

    def _request(
        self, address: str, headers: Mapping[str, str] | None, wants: Callable[[str], bool]
    ) -> Response:
        deadline = time.monotonic() + self.limits.timeout
        with self._session.get(
            address,
            headers=headers,
            timeout=self.limits.timeout,
            stream=True,
            allow_redirects=False,
        ) as answer:
            content_type = Message()
            content_type["Content-Type"] = answer.headers.get("Content-Type") or "unknown/unknown"
            media_type, charset = (
                content_type.get_content_type(),
                content_type.get_content_charset(),
            )
            is_wanted = answer.status_code == 200 and wants(media_type)
            body = self._body(answer.raw, deadline) if is_wanted else None
            if answer.status_code == 304:
                answer.raw.drain_conn()
            return Response(answer.status_code, answer.headers, media_type, charset, body)

    def _body(self, stream: urllib3.BaseHTTPResponse, deadline: float) -> bytes:
        body = bytearray()
        while piece := stream.read1(65536, decode_content=True):
            body += piece
            if len(body) > self.limits.max_bytes:
                raise FetchError(f"larger than {self.limits.max_size:g} MB (--max-size)")
            if time.monotonic() > deadline:
                raise self._timed_out()
        return bytes(body)


def _in_background(request: Callable[[], Response]) -> Future[Response]:
    """A socket's timeout covers one read, so a server that trickles could hold a crawl for ever.

    A thread can be left behind instead. An executor's would be waited for at exit.
    """
    future: Future[Response] = Future()

    def run() -> None:
        try:
            future.set_result(request())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future
