"""The records, views and asset directives of an XML data file."""

import re
from collections.abc import Iterator
from xml.parsers import expat

from codekb_extract.api.facts import Facts, Span
from codekb_extract.api.source import Source
from codekb_extract.api.symbols import text_hash
from codekb_extract.subjects.odoo.arch import read_architecture
from codekb_extract.subjects.odoo.elements import Element, parse
from codekb_extract.subjects.odoo.lines import line_of_name
from codekb_extract.subjects.odoo.literals import as_integer, as_switch
from codekb_extract.subjects.odoo.python_ids import read_assigned_ids
from codekb_extract.subjects.odoo.records import VIEW_MODELS, RecordReader
from codekb_extract.subjects.odoo.tables import AssetDirective, Gap, View
from codekb_extract.subjects.odoo.templates import read_report, read_template

DATA_ROOTS = ("odoo", "openerp", "data")
ARCH_FIELDS = ("arch", "arch_base", "arch_db")
ASSET_MODELS = ("ir.asset", "theme.ir.asset")
EVALUATED = re.compile(r"""\s*(?:ref\(\s*)?["']([^"']*)["']\s*\)?\s*""")
LOCATED_URL = re.compile(r"""@(?:src|href)\s*=\s*["']([^"']+)""")


def read_data_file(source: Source, facts: Facts) -> None:
    try:
        root = parse(source.data, DATA_ROOTS)
    except expat.ExpatError as error:
        facts.add(Gap(error.lineno, f"malformed XML: {expat.ErrorString(error.code)}"))
        return
    if root.tag not in DATA_ROOTS:
        facts.add(Gap(None, f"its root element is <{root.tag}>, not <odoo>", only_if_listed=True))
        return
    if b"<!ENTITY" in source.data:
        facts.problem("declares XML entities, which are left unexpanded")
    read_assigned_ids(source, facts)
    for element in _declarations(root):
        RecordReader(source, facts).read(element)
        model = element.get("model") if element.tag == "record" else None
        if element.tag == "template":
            _add_view(source, facts, element, _template_values(element), element)
            _add_template_assets(source, element, facts)
        elif element.tag == "asset" or model in ASSET_MODELS:
            _add_asset(source, element, facts)
        elif model in VIEW_MODELS:
            arch = next((f for f in element.children if f.get("name") in ARCH_FIELDS), None)
            _add_view(source, facts, element, _record_values(element), arch)
        elif model == "ir.actions.report":
            read_report(facts, _record_values(element))


def _declarations(root: Element) -> Iterator[Element]:
    pending = [root]
    while pending:
        element = pending.pop()
        if element.tag in DATA_ROOTS:
            pending += element.children[::-1]
        else:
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


def _add_view(
    source: Source, facts: Facts, element: Element, values: dict[str, str], arch: Element | None
) -> None:
    start, end = element.start, element.end(source.data)
    xml_id = element.get("id") or element.get("t-name")
    if not xml_id:
        facts.problem("a view has no XML id to name it by", source.line_of(start))
        return
    parent = values.get("inherit_id") if as_switch(values.get("inherit_id")) else None
    root_tag = arch.children[0].tag if arch and arch.children and not parent else None
    facts.add(
        View(
            xml_id=xml_id,
            title=values.get("name"),
            model=values.get("model") or None,
            view_type=values.get("type") or root_tag,
            inherit_id=parent,
            sets_parent="inherit_id" in values,
            mode=values.get("mode"),
            priority=as_integer(values.get("priority")),
            is_active=as_switch(values.get("active")),
            has_arch=arch is not None,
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
        read_architecture(source, facts, start, arch, is_extension=bool(parent))
    if arch and not values.get("model"):
        read_template(source, facts, start, arch)


def _add_asset(source: Source, element: Element, facts: Facts) -> None:
    values = _record_values(element)
    directives = (child.get("directive") for child in element.children)
    facts.add(
        AssetDirective(
            origin="record",
            position=element.start,
            line=line_of_name(source, values.get("path", ""), element.start, element.closed_at),
            bundle=values.get("bundle"),
            directive=values.get("directive") or next(filter(None, directives), None),
            path=values.get("path"),
            target=values.get("target"),
            xml_id=element.get("id"),
            sequence=as_integer(values.get("sequence")),
            is_active=as_switch(values.get("active", element.get("active"))),
        )
    )


def _add_template_assets(source: Source, template: Element, facts: Facts) -> None:
    """Up to Odoo 14 a bundle is a template of scripts and links, which other templates extend."""
    bundle = template.get("inherit_id") or template.get("id") or ""
    if "assets" not in bundle and "qunit_" not in bundle:
        return
    is_active = as_switch(template.get("active"))

    def add(at: Element, directive: str, path: str | None, target: str | None = None) -> None:
        line = source.line_of(at.start)
        row = AssetDirective("template", at.start, line, bundle, directive, path, target)
        facts.add(row._replace(xml_id=template.get("id"), is_active=is_active))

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
