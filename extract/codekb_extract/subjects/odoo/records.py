"""The XML ids that a data file declares, deletes and refers to."""

import csv
import io
import re
from collections.abc import Iterator

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.odoo.elements import Element
from codekb_extract.subjects.odoo.lines import line_of_name
from codekb_extract.subjects.odoo.literals import as_switch
from codekb_extract.subjects.odoo.tables import Gap, Mention, Record

SHORTCUTS = {
    "template": "ir.ui.view",
    "asset": "ir.asset",
    "menuitem": "ir.ui.menu",
    "report": "ir.actions.report",
    "act_window": "ir.actions.act_window",
}
"""The tags that stand for a `<record>` of one model."""
DECLARING_TAGS = ("record", "delete", *SHORTCUTS)
ID_ATTRIBUTES = ("ref", "inherit_id", "parent", "action", "view_id", "website_id")
FIELD_ROLES: dict[tuple[str | None, str | None], str] = {
    ("ir.ui.view", "model"): "model",
    ("ir.attachment", "url"): "attachment",
}
EVALUATED_ATTRIBUTES = ("eval", "search")
REF_CALL = re.compile(r"""(?<![\w.])ref\(\s*["']([\w.-]+)["']\s*(,?)""")
SUBSTITUTION = re.compile(rb"%(?<!%%)\(([\w.-]+)\)[ds]")
XML_ID = re.compile(r"\w[\w.-]*")
ASSIGNED_ID = re.compile(rb"""xml_id["']\s*:[^,"'\n]*["']([\w.-]+)["']""")
CODE_MODELS = ("ir.actions.server", "ir.cron", "base.automation")
CODE_CALL = re.compile(
    r"""(?:(?<![\w.])(?:model|records?)|env\[["']([\w.]+)["']\])"""
    r"""(?:\.(?:sudo|with_\w+|browse|search|filtered)\((?:[^()]|\([^()]*\))*\))*\.(\w+)\("""
)
ID_COLUMN = re.compile(r".+[:/]id")


class RecordReader:
    """Reads one top-level element of a data file, with the records nested in it."""

    def __init__(self, source: Source, facts: Facts, top: Element) -> None:
        self.source, self.facts, self.top = source, facts, top
        # Odoo skips such a record where something that it names is absent.
        self.is_optional = top.tag == "delete" or as_switch(top.get("forcecreate")) is False

    def read(self) -> None:
        pending = [self.top]
        while pending:
            element = pending.pop()
            if element.tag in DECLARING_TAGS:
                self._declare(element)
            self._read_attributes(element)
            self._read_calls(element)
            if element.tag == "template" or element.get("type") in ("xml", "html"):
                self._read_markup(element)
            else:
                pending += element.children[::-1]

    def _declare(self, element: Element) -> None:
        model = SHORTCUTS.get(element.tag) or element.get("model")
        if xml_id := element.get("id"):
            # Only by force, or as a menu, can a module make a record under another's name.
            is_forced = element.tag == "menuitem" or bool(as_switch(element.get("forcecreate")))
            self.facts.add(Record(element.start, xml_id, model, element.tag == "delete", is_forced))
            if ("." in xml_id and not is_forced) or element.tag == "delete":
                self._mention("xml_id", xml_id, element, "id")
        if (
            element.tag == "delete"
            and element.get("search")
            and model in ("ir.ui.view", "ir.asset")
        ):
            reason = f"only a database can tell which {model} records this search deletes"
            self.facts.problem(reason, self.source.line_of(element.start))

    def _read_attributes(self, element: Element) -> None:
        for key, value in element.attributes.items():
            if key in ID_ATTRIBUTES and value:
                self._mention(self._role_of(element, key), value, element, key)
            elif key in EVALUATED_ATTRIBUTES and "ref(" in value:
                for xml_id, comma in REF_CALL.findall(value):
                    self._mention(self._role_of(element, key), xml_id, element, key, bool(comma))
            elif key == "groups":
                self._mention_groups(value, element, key)
        if role := FIELD_ROLES.get((self.top.get("model"), element.get("name"))):
            self._mention(role, element.text.strip(), element, "name")

    def _read_calls(self, element: Element) -> None:
        """The methods that a `<function>`, or the code of an action or a scheduled job, runs."""
        if element.tag == "function":
            self._mention_call(element.get("model"), element.get("name"), element)
        if element.tag != "record" or element.get("model") not in CODE_MODELS:
            return
        fields = {child.get("name"): child for child in element.children}
        if (code := fields.get("code")) is not None:
            reference = fields["model_id"].get("ref") if "model_id" in fields else None
            own_model = (reference or "").rpartition(".")[2].removeprefix("model_")
            for model, method in CODE_CALL.findall(code.text):
                self._mention_call(model or own_model, method, code)

    def _mention_call(self, model: str | None, method: str | None, element: Element) -> None:
        """The model is spelled as in its XML id, with underscores."""
        if model and method:
            data = self.source.data
            line = line_of_name(self.source, method, element.start, element.end(data))
            name = f"{model.replace('.', '_')} {method}"
            self.facts.add(Mention(self.top.start, "runs", name, line, is_optional=True))

    def _role_of(self, element: Element, key: str) -> str:
        return "parent" if "inherit_id" in (key, element.get("name")) else "xml_id"

    def _read_markup(self, holder: Element) -> None:
        data = self.source.data
        for match in SUBSTITUTION.finditer(data, holder.start, holder.end(data)):
            line = self.source.line_of(match.start())
            self.facts.add(
                Mention(self.top.start, "xml_id", match[1].decode(), line, self.is_optional)
            )
        for element in holder.descendants():
            attributes = element.attributes
            if "groups" in attributes:
                self._mention_groups(attributes["groups"], element, "groups")
            if XML_ID.fullmatch(called := attributes.get("t-call", "")):
                # In a kanban view, this may call a template of the web client.
                self._mention("calls", called, element, "t-call", holder.tag != "template")
            if element.tag == "attribute" and attributes.get("name") == "groups":
                self._mention_groups(f"{element.text},{attributes.get('add', '')}", element, "name")

    def _mention_groups(self, groups: str, element: Element, key: str) -> None:
        for xml_id in XML_ID.findall(groups):
            self._mention("xml_id", xml_id, element, key)

    def _mention(
        self, role: str, name: str, element: Element, key: str, is_optional: bool = False
    ) -> None:
        if name:
            line = line_of_name(self.source, name, *element.stretch_from(self.source.data, key))
            is_optional = is_optional or self.is_optional
            self.facts.add(Mention(self.top.start, role, name, line, is_optional))


def read_assigned_ids(source: Source, facts: Facts) -> None:
    """The ids that Python, in a file or in an `eval`, hands to `_update_xmlids` and its kin."""
    for match in ASSIGNED_ID.finditer(source.data):
        facts.add(Record(match.start(), match[1].decode(), None, is_forced=True))


def read_csv(source: Source, facts: Facts) -> None:
    """A row's model is its file's name, which a reader does not see."""
    try:
        for line, cells in _rows(source):
            for column, cell in cells:
                if column != "id":
                    for xml_id in filter(None, map(str.strip, cell.split(","))):
                        facts.add(Mention(0, "xml_id", xml_id, line))
                elif cell and not cell.isdigit():
                    facts.add(Record(line, cell, None, is_forced=True))
    except csv.Error as error:
        facts.add(Gap(None, f"malformed CSV: {error}", only_if_listed=True))


def _rows(source: Source) -> Iterator[tuple[int, list[tuple[str, str]]]]:
    """Each row's line, and its cells that hold XML ids, by column."""
    rows = csv.reader(io.StringIO(source.text))
    header = next(rows, [])
    if "id" in header:
        wanted = [(i, c) for i, c in enumerate(header) if c == "id" or ID_COLUMN.fullmatch(c)]
        line = rows.line_num + 1
        for row in rows:
            yield line, [(column, row[i]) for i, column in wanted if i < len(row)]
            line = rows.line_num + 1
