"""A merged view, with the origin of each of its elements."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lxml import etree

from codekb.views.architectures import Element, architecture, line_of, locators
from codekb.views.locating import LocatorError, locate, spelling
from codekb.views.merging import Merge


class Layer(NamedTuple):
    """A view that goes into a merged view."""

    xml_id: str
    module: str
    path: str
    line: int
    source: str
    """The text of its `<record>` or `<template>`, which starts on that line."""


class Change(NamedTuple):
    """What one line of a view did to an element."""

    action: str
    """`added`, `moved`, `replaced the content`, or `set` or `removed` and an attribute's name."""
    module: str
    view: str
    path: str
    line: int


class Blame(NamedTuple):
    """An element of a merged view."""

    xpath: str
    depth: int
    element: str
    """Its start tag."""
    changes: list[Change]
    """In order, starting with the one that added it."""


class MergedView(Merge):
    """A view with its extensions applied. A locator that Odoo would refuse is left out."""

    def __init__(self, layers: Sequence[Layer]) -> None:
        self.layers = list(layers)
        self.notes: list[str] = []
        """Which locators were left out, and why."""
        self._changes: dict[Element, list[Change]] = {}
        super().__init__(self._start(layers[0]))
        for layer in layers[1:]:
            for locator in list(locators(self._start(layer))):
                try:
                    self.apply(locator, locate(self.root, locator))
                except LocatorError as error:
                    place = f"{layer.path}:{self._change('', error.locator).line}"
                    self.notes.append(f"Left out {place}: {spelling(error.locator)} {error}.")
        etree.indent(self.root)

    @property
    def xml(self) -> str:
        return etree.tostring(self.root, encoding="unicode")

    @property
    def blame(self) -> list[Blame]:
        """The elements, in document order."""
        return list(self._blame())

    def blame_dicts(self) -> list[dict[str, object]]:
        """The same, ready for JSON."""
        return [
            element._asdict() | {"changes": [change._asdict() for change in element.changes]}
            for element in self._blame()
        ]

    def __str__(self) -> str:
        return self.xml

    def on_change(self, element: Element, action: str, cause: Element) -> None:
        self._changes.setdefault(element, []).append(self._change(action, cause))

    def on_copy(self, original: Element, duplicate: Element) -> None:
        for old, new in zip(original.iter("*"), duplicate.iter("*"), strict=True):
            self._changes[new] = list(self._changes[old])

    def _start(self, layer: Layer) -> Element:
        self._layer = layer
        root = architecture(layer.source, layer.xml_id, layer.module)
        for element in root.iter("*"):
            self.on_change(element, "added", element)
        return root

    def _change(self, action: str, cause: Element) -> Change:
        layer = self._layer
        line = layer.line + line_of(cause) - 1
        return Change(action, layer.module, layer.xml_id, layer.path, line)

    def _blame(self) -> Iterator[Blame]:
        document = self.root.getroottree()
        for element in self.root.iter("*"):
            attributes = "".join(f' {k!s}="{" ".join(str(v).split())}"' for k, v in element.items())
            depth = sum(1 for _ in element.iterancestors())
            tag = f"<{element.tag}{attributes}>"
            yield Blame(document.getpath(element), depth, tag, self._changes[element])
