"""The fields, methods and records that a view's architecture names."""

import re
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.odoo.elements import Element
from codekb_extract.subjects.odoo.lines import line_of_name
from codekb_extract.subjects.odoo.tables import DataMention, ViewMention, ViewSyntax
from codekb_extract.subjects.odoo.view_expressions import domain_paths, entries, variables

MODIFIERS = ("invisible", "readonly", "required", "column_invisible")
SUBVIEWS = ("form", "list", "tree", "graph", "kanban", "calendar")
FIELD_LISTS = {
    *("default_order", "default_group_by", "date_start", "date_stop", "date_delay", "all_day"),
    *("date", "sum_field"),
}
"""The attributes whose value is a field, or several with commas between them."""
CONSTANTS = {"", "0", "1", "True", "False"}
ACTIVE_RECORD = ("active_id", "active_ids", "active_model")
XPATH_STEP = re.compile(r"/+((?:[^/\[]|\[[^\]]*\])+)")
NAMED_STEP = re.compile(r"""(field|button)\[[^\]]*?@name\s*=\s*["'](\w+)["']""")
LEAVING_STEP = re.compile(r"\.\.|parent::|ancestor|following|preceding")
FIRST_WORDS = re.compile(r"(?:^|,)\s*([A-Za-z_]\w*)")
CARD_FIELD = re.compile(r"(?<![\w.])record\.(\w+)\.(?:raw_)?value")
XML_ID = re.compile(r"\w+\.[\w.-]+")
DEEPEST_SUBVIEW = 8
UNKNOWN_FIELD = "?"


class Place(NamedTuple):
    """Whose fields an element's names are. `ViewMention` describes the values."""

    subview: tuple[str, ...] = ()
    steps_up: int = 0
    locator: int | None = None
    spelled: tuple[str, ...] = ()

    def within(self, *fields: str) -> "Place":
        return Place((*self.subview, *fields), *self[1:])

    def parent(self) -> "Place":
        if self.subview:
            return self._replace(subview=self.subview[:-1])
        return self._replace(steps_up=self.steps_up + 1)


def read_architecture(
    source: Source, facts: Facts, view_start: int, arch: Element, *, is_extension: bool
) -> None:
    reader = ArchitectureReader(source, facts, view_start)
    tops = list(_locators(arch))
    # A record that updates an extension need not name the parent again.
    if is_extension or any(top.tag == "xpath" or top.get("position") for top in tops):
        for number, locator in enumerate(tops):
            reader.read_locator(locator, number)
    else:
        reader.read_content(tops, Place(), Place())


def _locators(arch: Element) -> Iterator[Element]:
    """In the order in which Odoo applies them, which gives each its number."""
    pending = deque(arch.children)
    while pending:
        element = pending.popleft()
        if element.tag == "data":
            pending += element.children
        else:
            yield element


class ArchitectureReader:
    def __init__(self, source: Source, facts: Facts, view_start: int) -> None:
        self.source, self.facts, self.view_start = source, facts, view_start

    def read_locator(self, locator: Element, number: int) -> None:
        steps, spelled = _steps(locator)
        target = Place(locator=number, spelled=spelled)
        beside = target.parent()
        self._read_steps(locator, steps, beside)
        position = locator.get("position") or "inside"
        if position != "attributes":
            self.read_content(locator.children, beside, target if position == "inside" else beside)
            return
        is_filter = bool(steps) and steps[-1].startswith("filter")
        for change in locator.children:
            if value := (change.text.strip() or change.get("add")):
                key, inner = change.get("name") or "", beside if is_filter else target
                self._read_attribute(change, key, value, beside, inner, "name")

    def read_content(self, elements: list[Element], outer: Place, subview: Place) -> None:
        """`subview` is the place of those of the elements that are views themselves."""
        pending = [(e, subview if e.tag in SUBVIEWS else outer) for e in reversed(elements)]
        while pending:
            element, place = pending.pop()
            if element.get("position") == "move":
                self._read_steps(element, _steps(element)[0], place, is_optional=True)
                continue
            name = element.get("name") if element.tag in ("field", "groupby") else None
            inner = place.within(name) if name else place
            if name:
                self._add("field", name, place, element, "name")
            self._read_element(element, place, inner)
            if len(inner.subview) <= DEEPEST_SUBVIEW:
                pending += [
                    (child, inner if child.tag in SUBVIEWS or element.tag == "groupby" else place)
                    for child in reversed(element.children)
                ]

    def _read_steps(
        self, locator: Element, steps: list[str], place: Place, is_optional: bool = False
    ) -> None:
        for match in filter(None, map(NAMED_STEP.match, steps)):
            # A button that is located need not call a method.
            may_lack = is_optional or match[1] == "button"
            self._add("locator", match[2], place, locator, "expr", may_lack)

    def _read_element(self, element: Element, place: Place, inner: Place) -> None:
        tag, kind = element.tag, element.get("type")
        key = "action" if tag in SUBVIEWS else "name"
        if kind and (name := element.get(key)) and tag != "field" and not element.get("special"):
            if kind == "object":
                self._add("button", name, place, element, key)
            elif kind == "action" and XML_ID.fullmatch(name):
                self._add_record(name, element, key, is_optional=False)
        if tag == "tree" or element.get("t-name") == "kanban-box":
            self._add_syntax(tag if tag == "tree" else "kanban-box", element, "t-name")
        elif tag == "group" and "expand" in element.attributes:
            self._add_syntax("expand", element, "expand")
        elif tag == "div" and "oe_chatter" in (element.get("class") or "").split():
            self._add_syntax("oe_chatter", element, "class")
        elif name := element.get({"progressbar": "field", "label": "for"}.get(tag, "")):
            self._add("condition", name, place, element, "", is_optional=tag == "label")
        for key, value in element.attributes.items():
            if key not in ("name", "string", "class") and value not in CONSTANTS:
                # The domain of a widget or a button is on a model that it does not state.
                is_stated = key != "domain" or tag in ("field", "filter")
                domain_place = inner if is_stated else place.within(UNKNOWN_FIELD)
                self._read_attribute(element, key, value, place, domain_place, key)

    def _read_attribute(
        self, element: Element, key: str, value: str, place: Place, inner: Place, at: str
    ) -> None:
        """`inner` is the comodel's place, on a field. The value starts at the attribute `at`."""

        def add(name: str, place: Place, is_optional: bool = False) -> None:
            while name.startswith("parent."):
                name, place = name.removeprefix("parent."), place.parent()
            self._add("condition", name, place, element, at, is_optional)

        if key in MODIFIERS or key in ("domain", "context") or key.startswith("decoration-"):
            for name in variables(value):
                if name in ACTIVE_RECORD:
                    self._add_syntax("active_id", element, at)
                else:
                    add(name, place)
        if key in ("attrs", "states"):
            self._add_syntax(key, element, at)
        if key in ("attrs", "domain", "filter_domain"):
            for outer, path in domain_paths(value):
                add(path, (inner if key == "domain" else place).within(*outer))
        elif key == "context":
            for entry, text in entries(value):
                if entry == "group_by" and (field := FIRST_WORDS.match(text)):
                    add(field[1], place)
                elif entry.startswith("default_") and element.tag == "field":
                    add(entry.removeprefix("default_"), inner, is_optional=True)
                elif entry.endswith("_view_ref") and XML_ID.fullmatch(text):
                    self._add_record(text, element, at, is_optional=True)
        elif key in FIELD_LISTS:
            for name in FIRST_WORDS.findall(value):
                add(name, place, is_optional=element.tag not in (*SUBVIEWS, "filter"))
        elif key == "options" and "_field" in value:
            for entry, text in entries(value):
                if entry in ("currency_field", "end_date_field", "start_date_field") and text:
                    add(text, place, is_optional=True)
        elif key.startswith("t-"):
            for name in dict.fromkeys(CARD_FIELD.findall(value)):
                add(name, place, is_optional=True)

    def _add(
        self,
        role: str,
        name: str,
        place: Place,
        element: Element,
        key: str,
        is_optional: bool = False,
    ) -> None:
        line = self._line(name, element, key)
        self.facts.add(ViewMention(self.view_start, role, name, line, is_optional, *place))

    def _add_record(self, xml_id: str, element: Element, key: str, *, is_optional: bool) -> None:
        line = self._line(xml_id, element, key)
        role = "maybe_looks_up" if is_optional else "arch_ref"
        self.facts.add(DataMention(self.view_start, role, xml_id, line, is_optional))

    def _add_syntax(self, syntax: str, element: Element, key: str) -> None:
        self.facts.add(ViewSyntax(self.view_start, syntax, self._line("", element, key)))

    def _line(self, name: str, element: Element, key: str) -> int:
        return line_of_name(self.source, name, *element.stretch_from(self.source.data, key))


def _steps(locator: Element) -> tuple[list[str], tuple[str, ...]]:
    """Its steps, and the place that they spell: the fields that they enter, then the target."""
    own_step = f"{locator.tag}[@name='{locator.get('name') or ''}']"
    steps: list[str] = XPATH_STEP.findall("/" + (locator.get("expr") or own_step))
    fields = []
    for step, following in zip(steps, [*steps[1:], ""], strict=False):
        if step.startswith("field") and not LEAVING_STEP.match(following):
            match = NAMED_STEP.match(step)
            fields.append(match[2] if match else UNKNOWN_FIELD)
        elif not following:
            fields.append("")
    return steps, tuple(fields) or ("",)
