"""The records, views and asset directives of an XML data file."""

import re
from collections.abc import Iterator
from xml.parsers import expat

from codekb_extract.facts import Facts, Span
from codekb_extract.odoo.arch import mentions
from codekb_extract.odoo.elements import Element, parse
from codekb_extract.odoo.literals import as_integer
from codekb_extract.odoo.tables import AssetDirective, Record, View, ViewMention, XmlFault
from codekb_extract.source import Source
from codekb_extract.symbols import text_hash

DATA_ROOTS = ("odoo", "openerp", "data")
SIGNS_OF_RECORDS = (b"ir.ui.view", b"<template ", b"<template\n", b"<template\t", b"asset")
VIEW_MODELS = ("ir.ui.view", "theme.ir.ui.view")
ASSET_MODELS = ("ir.asset", "theme.ir.asset")
EVALUATED = re.compile(r"""\s*(?:ref\(\s*)?["']([^"']*)["']\s*\)?\s*""")
RECORD_TAG = re.compile(r"<!--.*?-->|<!\[CDATA\[.*?]]>|<record(\s[^>]*)>", re.DOTALL)
RECORD_KEY = re.compile(r"""\s(id|model)\s*=\s*["']([^"']+)""")
LOCATED_URL = re.compile(r"""@(?:src|href)\s*=\s*["']([^"']+)""")


def read_data_file(source: Source, facts: Facts) -> None:
    has_records = any(sign in source.data for sign in SIGNS_OF_RECORDS)
    try:
        root = parse(source.data, root_only=not has_records)
    except expat.ExpatError as error:
        facts.add(XmlFault(error.lineno, f"malformed XML: {expat.ErrorString(error.code)}", True))
        return
    if root.tag not in DATA_ROOTS:
        facts.add(XmlFault(None, f"its root element is <{root.tag}>, not <odoo>", False))
        return
    if b"<!ENTITY" in source.data:
        facts.problem("declares XML entities, which are left unexpanded")
    _add_records(source, facts)
    for element in _declarations(root):
        if element.tag == "template":
            _add_view(source, facts, element, _template_values(element), element)
            _add_template_assets(element, facts)
        elif element.tag == "asset" or element.get("model") in ASSET_MODELS:
            _add_asset(element, facts)
        elif element.get("model") in VIEW_MODELS:
            arch = next((f for f in element.children if f.get("name") == "arch"), None)
            _add_view(source, facts, element, _record_values(element), arch)


def _add_records(source: Source, facts: Facts) -> None:
    """From the text, since most files hold no view and get no tree."""
    for attributes in filter(None, RECORD_TAG.findall(source.text)):
        given = dict(RECORD_KEY.findall(attributes))
        if len(given) == 2:
            facts.add(Record(given["id"], given["model"]))


def _declarations(root: Element) -> Iterator[Element]:
    pending = [root]
    while pending:
        element = pending.pop()
        if element.tag in DATA_ROOTS:
            pending += element.children[::-1]
        elif element.tag in ("record", "template", "asset"):
            yield element


def _record_values(record: Element) -> dict[str, str]:
    """Each field's value as text, whether it is given by `ref`, by `eval` or as content."""
    values = {}
    for field in record.children:
        value = field.get("ref") or field.get("eval") or field.text
        quoted = EVALUATED.fullmatch(value) if field.get("eval") else None
        values[field.get("name") or field.tag] = (quoted[1] if quoted else value).strip()
    return values


def _template_values(template: Element) -> dict[str, str]:
    mode = {"mode": "primary"} if template.get("primary") == "True" else {}
    return {**template.attributes, **mode, "type": "qweb", "model": ""}


def _flag(value: str | None) -> bool | None:
    return None if value is None else value.lower() not in ("0", "false", "off", "none", "")


def _add_view(
    source: Source, facts: Facts, element: Element, values: dict[str, str], arch: Element | None
) -> None:
    start, end = element.start, element.end(source.data)
    xml_id = element.get("id") or element.get("t-name")
    if not xml_id:
        facts.problem("a view has no XML id to name it by", source.line_of(start))
        return
    parent = values.get("inherit_id") if _flag(values.get("inherit_id")) else None
    root_tag = arch.children[0].tag if arch and arch.children and not parent else None
    called = (inner.get("t-call") for inner in arch.descendants()) if arch else ()
    facts.add(
        View(
            xml_id=xml_id,
            title=values.get("name"),
            model=values.get("model") or None,
            view_type=values.get("type") or root_tag,
            inherit_id=parent,
            mode=values.get("mode"),
            priority=as_integer(values.get("priority")),
            is_active=_flag(values.get("active")),
            has_arch=arch is not None,
            called_templates=sorted(set(filter(None, called))),
            hash=text_hash(source.data[start:end]),
            line_start=source.line_of(start),
            line_end=source.line_of(end - 1),
            byte_start=source.disk_offset(start),
            byte_end=source.disk_offset(end),
            text_start=start,
            text_end=end,
        )
    )
    facts.spans.append(Span(start, end, "View", xml_id))
    if arch and values.get("type") != "qweb":
        for position, mention in enumerate(dict.fromkeys(mentions(arch))):
            facts.add(ViewMention(start, position, *mention))


def _add_asset(element: Element, facts: Facts) -> None:
    values = _record_values(element)
    directives = (child.get("directive") for child in element.children)
    facts.add(
        AssetDirective(
            origin="record",
            position=element.start,
            bundle=values.get("bundle"),
            directive=values.get("directive") or next(filter(None, directives), None),
            path=values.get("path"),
            target=values.get("target"),
            xml_id=element.get("id"),
            sequence=as_integer(values.get("sequence")),
            is_active=_flag(values.get("active", element.get("active"))),
        )
    )


def _add_template_assets(template: Element, facts: Facts) -> None:
    """Up to Odoo 14 a bundle is a template of scripts and links, which other templates extend."""
    bundle = template.get("inherit_id") or template.get("id") or ""
    if "assets" not in bundle and "qunit_" not in bundle:
        return
    is_active = _flag(template.get("active"))

    def add(at: Element, directive: str, path: str | None, target: str | None = None) -> None:
        row = AssetDirective("template", at.start, bundle, directive, path, target)
        facts.add(row._replace(is_active=is_active))

    for holder in template.children:
        located = LOCATED_URL.search(holder.get("expr") or "")
        target = located[1] if located else None
        position = holder.get("position") or ""
        directive = position if target and position in ("after", "before") else "append"
        if target and position == "replace":
            add(holder, "remove", target)
        for inner in (holder, *holder.descendants()):
            if inner.tag in ("script", "link"):
                add(inner, directive, inner.get("src") or inner.get("href"), target)
            elif "assets" in (inner.get("t-call") or ""):
                add(inner, "include", inner.get("t-call"))
