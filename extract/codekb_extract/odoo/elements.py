"""XML as a tree that knows where each element lies. Entities are never expanded or fetched."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.parsers import expat

ENTITY_REFERENCE = re.compile(rb"&(?!#|(?:amp|lt|gt|quot|apos);)")
TAG = re.compile(rb"""<(?:[^>"']|"[^"]*"|'[^']*')*+>""")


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

    def end(self, data: bytes) -> int:
        """The offset after its last `>`."""
        opening = TAG.match(data, self.start)
        if opening and opening[0].endswith(b"/>"):
            return opening.end()
        return data.index(b">", self.closed_at) + 1


def parse(data: bytes, *, root_only: bool = False) -> Element:
    """The root of a UTF-8 document. Raises `expat.ExpatError` where any of it is malformed."""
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
        if root_only:
            parser.StartElementHandler = None

    def end(_: str) -> None:
        open_elements.pop().closed_at = parser.CurrentByteIndex

    def characters(text: str) -> None:
        if not open_elements[-1].children:
            open_elements[-1].text += text

    parser.StartElementHandler = start
    if not root_only:
        parser.EndElementHandler = end
        parser.CharacterDataHandler = characters
    parser.Parse(data, True)
    return open_elements[0].children[0]
