"""The architecture that Odoo stores for a `<record>` or a `<template>`."""

import copy
import re
from collections import deque
from collections.abc import Iterator
from typing import cast

from lxml import etree

Element = etree._Element

ARCH_FIELDS = ("arch", "arch_base", "arch_db")
SUBSTITUTION = re.compile(r"%%|%\(([\w.-]+)\)[ds]")
RECORD_ATTRIBUTES = ("id", "forcecreate", "context", "groups")
"""Odoo takes these off a template, and leaves the others on it."""


def architecture(source: str, xml_id: str, module: str) -> Element:
    """The root of a new document. Its elements know their lines, counted from that of `source`.

    Where Odoo would put a record's number, it has `%(module.xml_id)d`.
    """

    def substitute(match: re.Match[str]) -> str:
        if not match[1]:
            return "%"
        return f"%({match[1]})d" if "." in match[1] else f"%({module}.{match[1]})d"

    declaration = _parse(SUBSTITUTION.sub(substitute, source))
    if declaration.tag == "template":
        return _of_template(declaration, xml_id)
    field = next((f for f in declaration if f.get("name") in ARCH_FIELDS), None)
    if field is None:
        return etree.Element("data")
    roots = elements_in(field)
    if not roots:
        return _parse(field.text or "")
    if len(roots) > 1:
        field.tag = "data"
        field.attrib.clear()
    return detached(field if len(roots) > 1 else roots[0])


def locators(extension: Element) -> Iterator[Element]:
    """In the order in which they apply: those in a nested `<data>` come after the others."""
    pending = deque([extension])
    while pending:
        element = pending.popleft()
        if element.tag == "data":
            pending += elements_in(element)
        else:
            yield element


def elements_in(parent: Element) -> list[Element]:
    """Its children, without comments."""
    return list(parent.iterchildren("*"))


def detached(element: Element) -> Element:
    """A copy that is the root of its own document, where an absolute XPath starts."""
    root = copy.deepcopy(element)
    root.tail = None
    return root


def line_of(element: Element) -> int:
    return cast("int | None", element.sourceline) or 1


def _of_template(template: Element, xml_id: str) -> Element:
    for name in RECORD_ATTRIBUTES:
        template.attrib.pop(name, "")
    if not template.get("inherit_id"):
        template.tag = "t"
        template.set("t-name", xml_id)
        return template
    template.tag = "data"
    if template.get("primary") == "True":
        renaming = etree.SubElement(template, "xpath", expr=".", position="attributes")
        etree.SubElement(renaming, "attribute", name="t-name").text = xml_id
    return template


def _parse(text: str) -> Element:
    # The text is cut from a file, so it may use a namespace or an entity that it does not declare.
    parser = etree.XMLParser(recover=True, resolve_entities=False, encoding="utf-8")
    root = etree.fromstring(text.strip().encode() or b"<data/>", parser)
    return etree.Element("data") if root is None else root
