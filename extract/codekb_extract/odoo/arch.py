"""The fields and methods that a view's architecture names."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from codekb_extract.odoo.elements import Element

CONDITIONS = ("invisible", "readonly", "required", "column_invisible")
XPATH_STEP = re.compile(r"/+((?:[^/\[]|\[[^\]]*\])+)")
NAMED_STEP = re.compile(r"""(field|button)\[[^\]]*?@name\s*=\s*["'](\w+)["']""")
LEAVING_STEP = re.compile(r"\.\.|parent::|ancestor|following|preceding")
STRING = re.compile(r"""'[^']*'|"[^"]*\"""")
VARIABLE = re.compile(r"(?<![\w.])(parent\.)?(?!(?:and|or|not|in|is|if|else)\b)([a-z_]\w*)")
DOMAIN_FIELD = re.compile(r"""\(\s*["']([\w.]+)["']\s*,\s*["'][^"']+["']\s*,""")
GROUP_BY = re.compile(r"""["']group_by["']\s*:\s*["'](\w+)""")
DEEPEST_SUBVIEW = 8
UNKNOWN_FIELD = "?"


class Mention(NamedTuple):
    role: str
    path: str
    anchor: str | None


class Place(NamedTuple):
    """Whose fields an element's names are: the view's model's, or those of a sub-view."""

    fields: tuple[str, ...] = ()
    anchor: str | None = None

    def within(self, field: str) -> "Place":
        return Place((*self.fields, field), self.anchor)

    def mention(self, role: str, name: str) -> Mention:
        return Mention(role, ".".join((*self.fields, name)), self.anchor)


def mentions(arch: Element) -> Iterator[Mention]:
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


def _locate(element: Element, outer: Place) -> tuple[list[Mention], Place]:
    """The names by which an extension finds its place in the parent view, and that place."""
    own_step = f"{element.tag}[@name='{element.get('name') or ''}']"
    steps = XPATH_STEP.findall("/" + (element.get("expr") or own_step))
    matches = [NAMED_STEP.match(step) for step in steps]
    # The first field may lie in any sub-view of the parent, which only the parent can tell.
    place = Place(anchor=next((m[2] for m in matches if m and m[1] == "field"), None))
    found = []
    for step, match, following in zip(steps, matches, [*steps[1:], None], strict=False):
        if match:
            found.append(place.mention("locator", match[2]))
            is_inside = element.get("position") in (None, "inside")
            enters = not LEAVING_STEP.match(following) if following else is_inside
            if match[1] == "field" and enters:
                place = place.within(match[2])
        elif step.startswith("field") and following and not LEAVING_STEP.match(following):
            return found, outer.within(UNKNOWN_FIELD)
    return found, place


def _named_by(element: Element, place: Place) -> Iterator[Mention]:
    name = element.get("name")
    if name and element.tag in ("field", "groupby"):
        yield place.mention("field", name)
    elif name and element.get("type") == "object":
        yield place.mention("button", name)
    elif element.tag == "attribute" and name in CONDITIONS:
        yield from _variables(f"{element.text} {element.get('add') or ''}", place)
    for key, value in element.attributes.items():
        if key in CONDITIONS or key.startswith("decoration-"):
            yield from _variables(value, place)
        elif key in ("attrs", "filter_domain") or (key == "domain" and element.tag == "filter"):
            yield from (place.mention("condition", path) for path in DOMAIN_FIELD.findall(value))
        elif key == "context" and element.tag == "filter":
            yield from (place.mention("condition", field) for field in GROUP_BY.findall(value))


def _variables(expression: str, place: Place) -> Iterator[Mention]:
    for parent, name in VARIABLE.findall(STRING.sub("", expression)):
        owner = place._replace(fields=place.fields[:-1]) if parent else place
        yield owner.mention("condition", name)
