"""Find the element that a locator points to."""

import re
from functools import lru_cache
from typing import Any

from lxml import etree

from codekb.views.architectures import Element

QUOTED_OR_RECORD = re.compile(r"""('[^']*'|"[^"]*")|%\([\w.-]+\)d""")


class LocatorError(Exception):
    """Odoo refuses the locator. The text completes a sentence that starts with it."""

    def __init__(self, locator: Element, reason: str) -> None:
        super().__init__(reason)
        self.locator = locator


class NoTargetError(LocatorError):
    def __init__(self, locator: Element) -> None:
        super().__init__(locator, "matches nothing")


def locate(root: Element, locator: Element) -> Element:
    """The first element that matches."""
    if (target := find(root, locator)) is None:
        raise NoTargetError(locator)
    return target


def find(root: Element, locator: Element) -> Element | None:
    if locator.tag == "xpath":
        return _evaluate(root, locator)
    wanted = _criteria(locator)
    if locator.tag == "field":
        name = locator.get("name")
        return next((field for field in root.iter("field") if field.get("name") == name), None)
    for element in root.iter(locator.tag):
        if all(element.get(name) == value for name, value in wanted):
            return element
    return None


def spelling(locator: Element) -> str:
    """The locator on one line, as a message shows it."""
    if locator.tag == "xpath" and (expression := locator.get("expr")):
        return " ".join(expression.split())
    criteria = "".join(f' {name}="{value}"' for name, value in _criteria(locator))
    return f"<{locator.tag}{criteria}>"


def _criteria(locator: Element) -> list[tuple[Any, Any]]:
    if locator.tag == "field":
        return [("name", locator.get("name"))]
    return [(name, value) for name, value in locator.items() if name != "position"]


def _evaluate(root: Element, locator: Element) -> Element | None:
    if (expression := locator.get("expr")) is None:
        raise LocatorError(locator, "has no `expr`")
    try:
        found = _compiled(expression)(root)
    except (etree.XPathError, TypeError, AttributeError) as error:
        raise LocatorError(locator, f"is not a valid XPath ({error})") from None
    if not found:
        return None
    if not isinstance(found, list) or not isinstance(found[0], Element):
        raise LocatorError(locator, "selects something that is not an element")
    return found[0]


@lru_cache(maxsize=512)
def _compiled(expression: str) -> etree.XPath:
    # A record's number needs no quotes, but the `%(xml_id)d` that stands for it does.
    quoted = QUOTED_OR_RECORD.sub(lambda match: match[1] or f"'{match[0]}'", expression)
    return etree.ETXPath(quoted, extensions={(None, "hasclass"): _has_class}, regexp=False)


def _has_class(context: Any, *names: str) -> bool:
    return set(names) <= set(context.context_node.get("class", "").split())
