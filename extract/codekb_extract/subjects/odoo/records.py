"""The records that an XML data file declares, updates and deletes, and all that they name."""

import re
from collections.abc import Iterable, Iterator

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.odoo import record_code
from codekb_extract.subjects.odoo.elements import Element
from codekb_extract.subjects.odoo.lines import line_of_name
from codekb_extract.subjects.odoo.literals import as_switch
from codekb_extract.subjects.odoo.record_code import Named
from codekb_extract.subjects.odoo.record_values import (
    KEPT_FIELDS,
    SECURITY_MODELS,
    SUBJECT_FIELDS,
    UNKNOWN,
    Ref,
    add_record,
    evaluate,
)
from codekb_extract.subjects.odoo.tables import DataMention, Mention, Record

SHORTCUTS = {
    "template": "ir.ui.view",
    "asset": "ir.asset",
    "menuitem": "ir.ui.menu",
    "report": "ir.actions.report",
    "act_window": "ir.actions.act_window",
}
"""The tags that stand for a `<record>` of one model."""
DECLARING_TAGS = ("record", "delete", *SHORTCUTS)
LASTING_TAGS = ("record", "delete", "function", "template", "asset", "menuitem")
VIEW_MODELS = ("ir.ui.view", "theme.ir.ui.view")
KEYED_MODELS = (*VIEW_MODELS, "website.page")
CODE_MODELS = ("ir.actions.server", "ir.cron", "base.automation")
TEMPLATE_MODELS = ("mail.template", "sms.template")
DOMAIN_FIELDS = {
    "ir.rule": ("domain_force",),
    "ir.actions.act_window": ("domain",),
    "ir.actions.report": ("domain",),
    "ir.embedded.actions": ("domain",),
    "ir.filters": ("domain",),
    "base.automation": ("filter_domain", "filter_pre_domain"),
}
ID_ATTRIBUTES = ("ref", "inherit_id", "parent", "action", "view_id", "website_id", "uid")
EVALUATED_ATTRIBUTES = ("eval", "search", "context")
FIELD_ROLES: dict[tuple[str | None, str], str] = {
    ("ir.ui.view", "model"): "model",
    ("ir.attachment", "url"): "attachment",
}
SUBSTITUTION = re.compile(rb"%(?<!%%)\(([\w.-]+)\)[ds]")
XML_ID = re.compile(r"\w[\w.-]*")
SEARCH_FOR_MODEL = re.compile(
    r"""\s*\[\s*\(\s*["']model["']\s*,\s*["']=["']\s*,\s*["']([\w.]+)["']\s*\)\s*,?\s*\]\s*"""
)


class RecordReader:
    """Reads one top-level element of a data file, with the records nested in it."""

    def __init__(self, source: Source, facts: Facts) -> None:
        self.source, self.facts = source, facts
        self.position = 0
        self.model: str | None = None
        self.is_optional = False

    def read(self, top: Element) -> None:
        if top.tag not in LASTING_TAGS:
            self.facts.add(DataMention(top.start, "element", top.tag, self._line(top)))
        if top.tag not in (*DECLARING_TAGS, "function"):
            return
        pending: list[tuple[Element, Element | None]] = [(top, None)]
        while pending:
            element, outer = pending.pop()
            pending += [(inner, element) for inner in self._read_statement(element, outer)]

    def _read_statement(self, element: Element, outer: Element | None) -> list[Element]:
        """Read a record, a deletion or a call, and return the records that are nested in it."""
        self.position = element.start
        self.model = SHORTCUTS.get(element.tag) or element.get("model")
        self.is_optional = element.tag == "delete" or as_switch(element.get("forcecreate")) is False
        if element.tag != "function":
            self._declare(element)
        if outer and outer.tag == "menuitem" and (parent := outer.get("id")):
            self._mention([Named("ref", parent)], element, "parent")
        nested: list[Element] = []
        pending = [element]
        while pending:
            part = pending.pop()
            self._read_attributes(part)
            if part.tag == "function":
                self._read_call(part)
            if part.tag == "template" or part.get("type") in ("xml", "html"):
                self._read_markup(part)
                continue
            for child in part.children:
                (nested if child.tag in DECLARING_TAGS else pending).append(child)
        for name, field in _fields(element):
            self._read_field(element, field, name)
        return nested

    def _declare(self, element: Element) -> None:
        # Only by force, or as a menu, can a module make a record under another's name.
        is_forced = element.tag == "menuitem" or bool(as_switch(element.get("forcecreate")))
        xml_id = element.get("id") or None
        record = Record(element.start, xml_id, self.model, element.tag, is_forced, self.is_optional)
        values: dict[str, object] = {"active": True} if element.tag == "menuitem" else {}
        if element.tag in SHORTCUTS:
            values |= element.attributes
        values |= {name: _value(field) for name, field in _fields(element) if name in KEPT_FIELDS}
        add_record(self.source, self.facts, record, self._stretch(element), values)
        is_kept = self.model in ("ir.ui.view", "ir.asset", *SECURITY_MODELS)
        if element.tag == "delete" and element.get("search") and is_kept:
            reason = f"only a database can tell which {self.model} records this search deletes"
            self.facts.problem(reason, self._line(element))

    def _read_attributes(self, element: Element) -> None:
        for key, value in element.attributes.items():
            field = element.get("name") if element.tag == "field" else key
            role = "parent" if field == "inherit_id" and self.model in VIEW_MODELS else "ref"
            names: Iterable[Named]
            if key in ID_ATTRIBUTES:
                names = [Named(role, value)]
            elif key in EVALUATED_ATTRIBUTES and "ref(" in value:
                names = record_code.in_refs(value, role)
            elif key == "groups":
                names = [Named(role, xml_id) for xml_id in XML_ID.findall(value)]
            elif key in ("model", "res_model") and value not in VIEW_MODELS:
                names = [Named("model", value)]
            else:
                continue
            self._mention(names, element, field, key)
        if (domain := element.get("search")) and (model := element.get("model")):
            self._mention(record_code.in_domain(domain, model), element, "search", "search")

    def _read_field(self, record: Element, field: Element, name: str) -> None:
        line, model = self._line(field), self.model
        self.facts.add(DataMention(self.position, "writes", name, line, model=model))
        if (role := FIELD_ROLES.get((model, name))) and (text := field.text.strip()):
            line = line_of_name(self.source, text, *self._stretch(field))
            self.facts.add(Mention(self.position, role, text, line, self.is_optional))
        if name == "key" and model in KEYED_MODELS:
            # Odoo finds a template by its key, which is mostly its id.
            key = field.text.strip()
            if record.get("id") not in (key, key.partition(".")[2]):
                self.facts.add(Record(field.start, key, None, "code", is_forced=True))
        elif model and model not in VIEW_MODELS:
            self._mention(self._named_in(record, field, name, model), field, name)

    def _named_in(self, record: Element, field: Element, name: str, model: str) -> Iterator[Named]:
        text = field.get("eval") or field.text
        if name in DOMAIN_FIELDS.get(model, ()):
            yield from record_code.in_domain(_unquoted(text))
        elif name == "context" and model in ("ir.actions.act_window", "ir.filters"):
            yield from record_code.in_context(_unquoted(text))
        elif name == "code" and model in CODE_MODELS:
            yield from record_code.in_server_code(field.text)
        elif name == SUBJECT_FIELDS.get(model, "model_id"):
            subject = _value(field)
            if isinstance(subject, str) and not isinstance(subject, Ref) and "." in subject:
                yield Named("model", subject.strip())
        elif name == "view_mode" and model.startswith("ir.actions.act_window"):
            yield from (Named("view_mode", "tree") for mode in text.split(",") if mode == "tree")
        elif name == "report_name" and model == "ir.actions.report":
            kinds = [f.text for f in record.children if f.get("name") == "report_type"]
            if "." in field.text and all(kind.startswith("qweb-") for kind in kinds):
                yield Named("renders", field.text.strip())
        elif model in TEMPLATE_MODELS or name in ("print_report_name", "attachment"):
            start, end = self._stretch(field)
            yield from record_code.in_template(self.source.data[start:end].decode())

    def _read_call(self, call: Element) -> None:
        model, method = call.get("model"), call.get("name")
        if model and method:
            self._mention([Named("runs", method, model)], call, None, "name")
        if model in SECURITY_MODELS and method in ("write", "create", "unlink", "toggle_active"):
            self._read_security_call(call, model, method)

    def _read_security_call(self, call: Element, model: str, method: str) -> None:
        """Modules call `write` to change a rule that is marked `noupdate`."""
        given = evaluate(call.get("eval") or "[]")
        arguments = [*(given if isinstance(given, list) else [given]), *map(_value, call.children)]
        match arguments:
            case [Ref(target) | [Ref(target)], dict(values)] if method == "write":
                # No mention belongs to this position, so the call's own stay with the file.
                record = Record(call.start + 1, str(target), model, "function", is_optional=True)
                add_record(self.source, self.facts, record, self._stretch(call), values)
            case _:
                reason = f"only a database can tell what this call does to {model} records"
                self.facts.problem(reason, self._line(call))

    def _read_markup(self, holder: Element) -> None:
        is_arch = self.model in VIEW_MODELS
        substitutions = SUBSTITUTION.finditer(self.source.data, *self._stretch(holder))
        for match in substitutions if holder.children else ():
            role, line = "arch_ref" if is_arch else "ref", self.source.line_of(match.start())
            row = DataMention(self.position, role, match[1].decode(), line, self.is_optional)
            self.facts.add(row._replace(field=holder.get("name") if not is_arch else None))
        role = "arch_group" if is_arch else "group"
        for element in holder.descendants():
            attributes = element.attributes
            if "groups" in attributes:
                groups = XML_ID.findall(attributes["groups"])
                self._mention([Named(role, name) for name in groups], element, "groups", "groups")
            if XML_ID.fullmatch(called := attributes.get("t-call", "")):
                line = line_of_name(self.source, called, *self._stretch(element, "t-call"))
                # In a kanban view, this may call a template of the web client.
                is_optional = self.is_optional or holder.tag != "template"
                self.facts.add(Mention(self.position, "calls", called, line, is_optional))
            if element.tag == "attribute" and attributes.get("name") == "groups":
                groups = XML_ID.findall(f"{element.text},{attributes.get('add', '')}")
                self._mention([Named(role, name) for name in groups], element, "groups", "name")

    def _mention(
        self, names: Iterable[Named], element: Element, field: str | None, key: str | None = None
    ) -> None:
        """Note names that are in an element, at or after its attribute `key`."""
        for role, name, model, is_optional in dict.fromkeys(names):
            if name:
                line = line_of_name(self.source, name, *self._stretch(element, key))
                is_optional = is_optional or self.is_optional
                self.facts.add(
                    DataMention(self.position, role, name, line, is_optional, field, model)
                )

    def _stretch(self, element: Element, key: str | None = None) -> tuple[int, int]:
        data = self.source.data
        return element.stretch_from(data, key) if key else (element.start, element.end(data))

    def _line(self, element: Element) -> int:
        return self.source.line_of(element.start)


def _fields(record: Element) -> Iterator[tuple[str, Element]]:
    """A template's children are its markup, and a name with `@` is that of a translation."""
    for child in record.children if record.tag != "template" else ():
        if child.tag == "field" and (name := child.get("name")) and "@" not in name:
            yield name, child


def _value(field: Element) -> object:
    if search := field.get("search"):
        found = SEARCH_FOR_MODEL.fullmatch(search)
        return found[1] if found else UNKNOWN
    if xml_id := field.get("ref"):
        return Ref(xml_id)
    if expression := field.get("eval"):
        is_domain = field.get("name") == "domain_force"
        return _unquoted(expression) if is_domain else evaluate(expression)
    return field.text if field.tag != "function" else UNKNOWN


def _unquoted(expression: str) -> str:
    """An `eval` may give a domain or a context as a string."""
    value = evaluate(expression) if expression.lstrip().startswith(("'", '"')) else None
    return value if isinstance(value, str) else expression
