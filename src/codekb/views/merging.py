"""Apply an extension's locators to an architecture, as Odoo does."""

import copy

from lxml import etree

from codekb.views.architectures import Element, detached, elements_in
from codekb.views.attributes import new_value
from codekb.views.locating import LocatorError, locate

POSITIONS = ("inside", "before", "after", "replace", "attributes")
MARK = "codekb-mark"
"""The tag of a temporary element that shows where content goes."""


class Merge:
    """An architecture that locators change, one after another. They give up their content to it."""

    def __init__(self, root: Element) -> None:
        self.root = root

    def on_change(self, element: Element, action: str, cause: Element) -> None:
        """Called when `cause`, an element of an extension, moves or changes an element."""

    def on_copy(self, original: Element, duplicate: Element) -> None:
        """Called when a copy takes the place of an element and its descendants."""

    def apply(self, locator: Element, target: Element) -> None:
        """Raises LocatorError where Odoo would refuse the locator."""
        position = locator.get("position", "inside")
        mode = locator.get("mode", "outer")
        if position not in POSITIONS:
            known = ", ".join(POSITIONS)
            raise LocatorError(locator, f"has the position `{position}`, which is none of {known}")
        if position == "attributes":
            self._set_attributes(locator, target)
        elif position != "replace":
            self._insert(locator, target, position)
        elif mode == "outer":
            self._replace(locator, target)
        elif mode == "inner":
            self._replace_content(locator, target)
        else:
            raise LocatorError(locator, f"has the mode `{mode}`, which is neither inner nor outer")

    def _set_attributes(self, locator: Element, target: Element) -> None:
        for change in locator.iter("attribute"):
            name = change.get("name", "")
            if change.text and (change.get("add") or change.get("remove")):
                raise LocatorError(locator, f"gives `{name}` both a value and `add` or `remove`")
            try:
                if value := new_value(target.get(name, ""), change):
                    target.set(name, value)
                else:
                    target.attrib.pop(name, "")
            except ValueError:
                raise LocatorError(locator, f"sets `{name}`, which is no attribute name") from None
            self.on_change(target, f"set {name}" if value else f"removed {name}", change)

    def _insert(self, locator: Element, target: Element, position: str) -> None:
        mark = etree.Element(MARK)
        if position == "inside":
            target.append(mark)
        elif target.getparent() is None:
            raise LocatorError(locator, f"puts content {position} the root of the view")
        elif position == "before":
            target.addprevious(mark)
        else:
            mark.tail, target.tail = target.tail, None
            target.addnext(mark)
        self._fill(mark, locator)

    def _replace(self, locator: Element, target: Element) -> None:
        for holder in [e for e in locator.iterdescendants("*") if _holds_placeholder(e)]:
            holder.text = None
            holder.append(duplicate := copy.deepcopy(target))
            self.on_copy(target, duplicate)
        if target.getparent() is None:
            self._replace_root(locator)
            return
        target.addprevious(mark := etree.Element(MARK))
        locator.text = None
        self._fill(mark, locator)
        # Odoo drops the text that follows, too.
        if (parent := target.getparent()) is not None:
            parent.remove(target)

    def _replace_root(self, locator: Element) -> None:
        if not (content := elements_in(locator)):
            raise LocatorError(locator, "removes the root of the view")
        name, self.root = self.root.get("t-name"), detached(content[0])
        self.on_copy(content[0], self.root)
        if name:
            self.root.set("t-name", name)

    def _replace_content(self, locator: Element, target: Element) -> None:
        # The old content stays until the end, since the locator may move some of it.
        target.text = None
        target.insert(0, end := etree.Element(MARK))
        end.addprevious(mark := etree.Element(MARK))
        try:
            self._fill(mark, locator)
        finally:
            del target[target.index(end) :]
        self.on_change(target, "replaced the content", locator)

    def _fill(self, mark: Element, locator: Element) -> None:
        """Put the locator's content in the place of a mark."""
        try:
            _add_text_before(mark, locator.text)
            for child in list(locator):
                mark.addprevious(self._taken(child, mark) if _is_move(child) else child)
        finally:
            _take_out(mark)

    def _taken(self, move: Element, destination: Element) -> Element:
        if len(move):
            raise LocatorError(move, "moves an element, and so must be empty")
        moved = locate(self.root, move)
        if moved is destination or moved in destination.iterancestors():
            raise LocatorError(move, "moves an element into itself")
        _take_out(moved)
        moved.tail = move.tail
        self.on_change(moved, "moved", move)
        return moved


def _is_move(element: Element) -> bool:
    return element.get("position") == "move"


def _holds_placeholder(element: Element) -> bool:
    """`$0` stands for the element that is replaced."""
    return element.text == "$0" or any(child.tail == "$0" for child in element)


def _take_out(element: Element) -> None:
    """Remove an element, and leave the text that follows it."""
    _add_text_before(element, element.tail)
    element.tail = None
    if (parent := element.getparent()) is not None:
        parent.remove(element)


def _add_text_before(element: Element, text: str | None) -> None:
    if not text:
        return
    if (previous := element.getprevious()) is not None:
        previous.tail = (previous.tail or "") + text
    elif (parent := element.getparent()) is not None:
        parent.text = (parent.text or "") + text
