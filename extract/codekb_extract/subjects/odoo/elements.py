"""XML as a tree that knows where each element lies. Entities are never expanded or fetched."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from xml.parsers import expat

ENTITY_REFERENCE = re.compile(rb"&(?!#|(?:amp|lt|gt|quot|apos);)")
TAG = re.compile(rb"""<(?>(?:[^>"']|"[^"]*"|'[^']*')*)>""")


@dataclass(slots=True)
class Element:
    tag: str
    attributes: dict[str, str]
    start: int
    closed_at: int = 0
    text: str = ""
    children: list["Element"] = field(default_factory=list)

    def get(self, name: str) -> str | None:
        return self.attributes.get(name)

    def descendants(self) -> Iterator["Element"]:
        pending = self.children[::-1]
        while pending:
            element = pending.pop()
            yield element
            pending += element.children[::-1]

    def stretch_from(self, data: bytes, attribute: str) -> tuple[int, int]:
        """The offsets from one of its attributes to its first child, or to its own end."""
        end = self.children[0].start if self.children else self.closed_at
        found = _attribute_start(attribute).search(data, self.start, end)
        return found.end() if found else self.start, end

    def end(self, data: bytes) -> int:
        """The offset after its last `>`."""
        opening = TAG.match(data, self.start)
        if opening and opening[0].endswith(b"/>"):
            return opening.end()
        return data.index(b">", self.closed_at) + 1


@lru_cache(maxsize=64)
def _attribute_start(name: str) -> re.Pattern[bytes]:
    return re.compile(rb"\s%b\s*=" % re.escape(name.encode()))


def parse(data: bytes, wanted_roots: Container[str]) -> Element:
    """The root of a UTF-8 document, which has its children only if its tag is a wanted one.

    Raises `expat.ExpatError` where any of the document is malformed.
    """
    if b"<!ENTITY" in data:
        # With no reference left there is nothing to expand, and every offset stays as it was.
        data = ENTITY_REFERENCE.sub(b"?", data)
    parser = expat.ParserCreate("utf-8")
    parser.buffer_text = True
    open_elements = [Element("", {}, 0)]

    def start(tag: str, attributes: dict[str, str]) -> None:
        element = Element(tag, attributes, parser.CurrentByteIndex)
        open_elements[-1].children.append(element)
        open_elements.append(element)

    def start_root(tag: str, attributes: dict[str, str]) -> None:
        start(tag, attributes)
        parser.StartElementHandler = None
        if tag in wanted_roots:
            parser.StartElementHandler = start
            parser.EndElementHandler = end
            parser.CharacterDataHandler = characters

    def end(_: str) -> None:
        open_elements.pop().closed_at = parser.CurrentByteIndex

    def characters(text: str) -> None:
        if not open_elements[-1].children:
            open_elements[-1].text += text

    parser.StartElementHandler = start_root
    parser.Parse(data, True)
    return open_elements[0].children[0]
