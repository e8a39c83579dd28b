"""The calls that are given a URL's path, since an application often wraps its HTTP client."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.frameworks.terms import Term
from codekb_extract.subjects.frameworks.values import Values

PATH_START = re.compile(rb"""["'`]/[A-Za-z][\w./?&={}$%-]*["'`(]""")
METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS")
MAX_DEPTH = 6
"""How far below a call its string can be, as in `get(fmt.Sprintf("/items/%d", id))`."""


def calls_with_address(reader: Language, values: Values) -> Iterator[tuple[Node, Term, str | None]]:
    """Each such call that is no known library's, its path, and any HTTP method that it passes."""
    seen: set[int] = set()
    for match in PATH_START.finditer(reader.data):
        call = _call_around(reader, values, match.start())
        if call is None or call.id in seen:
            continue
        seen.add(call.id)
        if values.callee(call).is_open:
            passed = [(key, values.of(node)) for key, node in values.passed(call)]
            if path := next((term for _, term in passed if _is_path(term)), None):
                yield call, path, _method_among(passed)


def _call_around(reader: Language, values: Values, position: int) -> Node | None:
    node = reader.file.node.descendant_for_byte_range(position, position + 1)
    for _ in range(MAX_DEPTH):
        node = node and node.parent
        if node is None or node.id in reader.functions:
            break
        if node.id in reader.sites and values.of(node) in values.call_nodes:
            return node
    return None


def _is_path(term: Term) -> bool:
    first = term.parts[0] if term.kind == "joined" else term
    return first.kind == "text" and (first.text or "").startswith("/")


def _method_among(passed: list[tuple[str | None, Term]]) -> str | None:
    for key, term in passed:
        if term.kind == "object":
            if method := _method_among([*zip(term.keys, term.parts, strict=True)]):
                return method
        elif key in (None, "method") and term.kind in ("text", "name", "member"):
            word = (term.text or "").upper().removeprefix("METHOD")
            if word in METHODS:
                return word
    return None
