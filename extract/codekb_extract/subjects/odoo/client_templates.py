"""The templates of the web client, in the XML files under a module's `static` folder."""

from xml.parsers import expat

from codekb_extract.api.facts import Facts, Span
from codekb_extract.api.source import Source
from codekb_extract.api.symbols import text_hash
from codekb_extract.subjects.odoo.elements import Element, parse
from codekb_extract.subjects.odoo.lines import line_of_name
from codekb_extract.subjects.odoo.use_tables import Template, TemplateUse

ROOTS = ("templates", "template", "odoo", "t")


def read_templates(source: Source, facts: Facts) -> None:
    if b"t-name=" not in source.data and b"t-inherit=" not in source.data:
        return
    try:
        root = parse(source.data, ROOTS)
    except expat.ExpatError:
        return  # The reader of data files reads every XML file, and reports this.
    pending = [root]
    while pending:
        element = pending.pop()
        if element.get("t-name") or element.get("t-inherit"):
            _add_template(source, facts, element)
        elif element.tag != "record":
            pending += element.children[::-1]


def _add_template(source: Source, facts: Facts, element: Element) -> None:
    start, end = element.start, element.end(source.data)
    parent = element.get("t-inherit")
    is_extension = not element.get("t-name") or element.get("t-inherit-mode") == "extension"
    # An extension needs no name, and the parent's must go on meaning the parent alone.
    short_name = element.get("t-name") or parent or ""
    if is_extension and short_name == parent:
        short_name += " (extension)"
    name = facts.unique_name("Template", short_name)
    facts.add(
        Template(
            *(name, short_name, is_extension, text_hash(source.data[start:end])),
            *(source.line_of(start), source.line_of(end - 1)),
            *(source.disk_offset(start), source.disk_offset(end), start, end),
        )
    )
    facts.spans.append(Span(start, end, "Template", name))
    named = [("EXTENDS", "t-inherit", element)]
    named += [("INCLUDES", "t-call", inner) for inner in (element, *element.descendants())]
    for edge, attribute, holder in named:
        if (target := holder.get(attribute)) and "{" not in target:
            line = line_of_name(source, target, *holder.stretch_from(source.data, attribute))
            facts.add(TemplateUse(edge, target, None, name, line))
