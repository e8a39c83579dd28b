"""The fields and methods that a view's architecture names."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from codekb_extract.subjects.odoo.elements import Element

CONDITIONS = ("invisible", "readonly", "required", "column_invisible")
XPATH_STEP = re.compile(r"/+((?:[^/\[]|\[[^\]]*\])+)")
NAMED_STEP = re.compile(r"""(field|button)\[[^\]]*?@name\s*=\s*["'](\w+)["']""")
LEAVING_STEP = re.compile(r"\.\.|parent::|ancestor|following|preceding")
LITERAL = re.compile(r"""'[^']*'|"[^"]*"|%\([\w.-]+\)[ds]""")
VARIABLE = re.compile(r"(?<![\w.])(?>(?:parent\.)*)[a-z_]\w*+(?!\(|\s*=[^=])")
# Python's keywords, and what the web client gives to an expression beside the record's fields.
NOT_FIELDS = {
    *("and", "or", "not", "in", "is", "if", "else", "true", "false", "parent", "self", "uid"),
    *("context", "active_id", "active_ids", "active_model", "allowed_company_ids", "companies"),
    *("current_company_id", "current_date", "today", "now", "time", "datetime"),
}
OPERATOR = r"[<>!]?=\??|<>|[<>]|(?:not )?(?:=?i?like|in|any!?)|child_of|parent_of"
DOMAIN_TOKEN = re.compile(rf"""\(\s*["']([\w.]+)["']\s*,\s*["']({OPERATOR})["']\s*,|[()]""")
GROUP_BY = re.compile(r"""["']group_by["']\s*:\s*["'](\w+)""")
DEEPEST_SUBVIEW = 8
UNKNOWN_FIELD = "?"
PARENT = ".."


class Place(NamedTuple):
    """Whose fields an element's names are: the view's model's, or those of a sub-view."""

    fields: tuple[str, ...] = ()
    anchor: str | None = None

    def within(self, *fields: str) -> "Place":
        return Place((*self.fields, *fields), self.anchor)

    def parent(self) -> "Place":
        if self.fields and self.fields[-1] != PARENT:
            return Place(self.fields[:-1], self.anchor)
        return self.within(PARENT)


class Named(NamedTuple):
    role: str
    name: str
    place: Place
    element: Element
    attribute: str
    """The attribute that holds the name, or the last one before the text that does."""
    is_optional: bool = False
    """Whether it may be no member at all: a button that is located need not call a method."""


def mentions(arch: Element) -> Iterator[Named]:
    pending = [(child, Place()) for child in reversed(arch.children)]
    while pending:
        element, place = pending.pop()
        if element.tag == "xpath" or element.get("position"):
            located, place = _locate(element, place)
            yield from located
        else:
            yield from _named_by(element, place)
            if element.tag in ("field", "groupby") and (name := element.get("name")):
                place = place.within(name)
        if len(place.fields) <= DEEPEST_SUBVIEW:
            pending += [(child, place) for child in reversed(element.children)]


def _locate(element: Element, outer: Place) -> tuple[list[Named], Place]:
    """The names by which an extension finds its place in the parent view, and that place."""
    own_step = f"{element.tag}[@name='{element.get('name') or ''}']"
    steps = XPATH_STEP.findall("/" + (element.get("expr") or own_step))
    matches = [NAMED_STEP.match(step) for step in steps]
    # The first field may lie in any sub-view of the parent, which only the parent can tell.
    place = Place(anchor=next((m[2] for m in matches if m and m[1] == "field"), None))
    found = []
    for step, match, following in zip(steps, matches, [*steps[1:], None], strict=False):
        if match:
            found.append(Named("locator", match[2], place, element, "expr", match[1] == "button"))
            is_inside = element.get("position") in (None, "inside")
            enters = not LEAVING_STEP.match(following) if following else is_inside
            if match[1] == "field" and enters:
                place = place.within(match[2])
        elif step.startswith("field") and following and not LEAVING_STEP.match(following):
            return found, outer.within(UNKNOWN_FIELD)
    return found, place


def _named_by(element: Element, place: Place) -> Iterator[Named]:
    name = element.get("name")
    if name and element.tag in ("field", "groupby"):
        yield Named("field", name, place, element, "name")
    elif name and element.get("type") == "object":
        yield Named("button", name, place, element, "name")
    elif element.tag == "attribute" and name in CONDITIONS:
        yield from _variables(f"{element.text} {element.get('add') or ''}", place, element, "name")
    for key, value in element.attributes.items():
        if key in CONDITIONS or key.startswith("decoration-"):
            yield from _variables(value, place, element, key)
        elif key in ("attrs", "filter_domain") or (key == "domain" and element.tag == "filter"):
            yield from _domain_fields(value, place, element, key)
        elif key == "context" and element.tag == "filter":
            for field in GROUP_BY.findall(value):
                yield _condition(field, place, element, key)


def _domain_fields(domain: str, place: Place, element: Element, key: str) -> Iterator[Named]:
    """A term with `any` holds a domain on its field's comodel."""
    places = [place]
    for token in DOMAIN_TOKEN.finditer(domain):
        path, operator = token.groups()
        if token[0] == ")":
            places = places[:-1] or places
        elif path:
            yield _condition(path, places[-1], element, key)
            places.append(places[-1].within(*path.split(".")) if "any" in operator else places[-1])
        else:
            places.append(places[-1])


def _variables(expression: str, place: Place, element: Element, key: str) -> Iterator[Named]:
    for path in dict.fromkeys(VARIABLE.findall(LITERAL.sub("", expression))):
        if path not in NOT_FIELDS:
            yield _condition(path, place, element, key)


def _condition(path: str, place: Place, element: Element, key: str) -> Named:
    while path.startswith("parent."):
        path, place = path.removeprefix("parent."), place.parent()
    return Named("condition", path, place, element, key)
