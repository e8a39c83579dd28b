"""Ask a language server where names are declared."""

import json
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, NamedTuple
from urllib.parse import unquote, urlparse


class Name(NamedTuple):
    """Where a name starts. Lines count from 1, and columns from 0 in UTF-16 units."""

    file: Path
    line: int
    column: int


class Server:
    def __init__(self, requests: IO[bytes], replies: IO[bytes]) -> None:
        self._requests, self._replies = requests, replies

    def tell(self, method: str, params: Any, **more: Any) -> None:
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self._requests.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self._requests.flush()

    def messages(self) -> Iterator[dict[str, Any]]:
        while header := self._replies.readline():
            while self._replies.readline().strip():
                pass
            yield json.loads(self._replies.read(int(header.removeprefix(b"Content-Length:"))))
        raise EOFError("the language server has ended")

    def ask(self, method: str, params: Any) -> Any:
        self.tell(method, params, id=1)
        reply = next(message for message in self.messages() if "method" not in message)
        if "error" in reply:
            raise RuntimeError(f"{method} failed on {params}: {reply['error']}")
        return reply["result"]

    def open(self, file: Path, language: str) -> None:
        document = {"uri": file.as_uri(), "languageId": language, "version": 1}
        self.tell("textDocument/didOpen", {"textDocument": document | {"text": file.read_text()}})

    def declarations(self, name: Name) -> list[Name]:
        position = {"line": name.line - 1, "character": name.column}
        where = {"textDocument": {"uri": name.file.as_uri()}, "position": position}
        found = self.ask("textDocument/definition", where) or []
        starts = [(unquote(urlparse(each["uri"]).path), each["range"]["start"]) for each in found]
        return [Name(Path(path), at["line"] + 1, at["character"]) for path, at in starts]


@contextmanager
def started(command: Sequence[str | Path], root: Path, options: Any = None) -> Iterator[Server]:
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        try:
            assert process.stdin and process.stdout
            server = Server(process.stdin, process.stdout)
            server.ask(
                "initialize",
                {
                    "processId": None,
                    "rootUri": root.as_uri(),
                    "workspaceFolders": [{"uri": root.as_uri(), "name": root.name}],
                    "capabilities": {"experimental": {"serverStatusNotification": True}},
                    "initializationOptions": options,
                },
            )
            server.tell("initialized", {})
            yield server
        finally:
            process.kill()


def name_at(file: Path, lines: Sequence[bytes], line: int, byte_column: int) -> Name:
    before = lines[line - 1][:byte_column].decode()
    return Name(file, line, len(before.encode("utf-16-le")) // 2)
