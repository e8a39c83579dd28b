"""Try each locator of a tree of views on every server that the models describe."""

import difflib
import json
import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

from codekb.views.architectures import Element, architecture, detached, line_of, locators
from codekb.views.locating import LocatorError, NoTargetError, find, locate, spelling
from codekb.views.merging import Merge

SUBVIEWS = ("form", "list", "tree", "graph", "kanban", "calendar")
NAME = re.compile(r"""\b(?:name|id)\s*=\s*["']([\w.-]+)["']""")
TRANSLATED = ("string", "help", "placeholder", "title", "alt", "confirm", "sum", "avg")
TRANSLATED_IN_XPATH = re.compile(rf"@({'|'.join(TRANSLATED)})\b")

Chain = tuple[tuple[str, ...], ...]
"""The ids of a primary view and its extensions, after those of each view that it derives from."""
Key = tuple[str, int]
"""A view's id, and the number of one of its locators."""
Row = dict[str, Any]


class Outcome(NamedTuple):
    key: Key
    chain: Chain
    line: int
    place: list[str] | None
    error: LocatorError | None
    similar: str | None = None
    """A name in the view that is like one which the locator looks for in vain."""


def check_tree(tree: str) -> str:
    """JSON in and out. `int_odoo_view_trees` and `int_odoo_locators` describe the two."""
    return json.dumps(list(Tree(**json.loads(tree)).rows()))


class Tree:
    def __init__(self, views: list[Row], stacks: list[Row]) -> None:
        self.views = {view["id"]: view for view in views}
        self.stacks = stacks
        self._architectures = {
            view["id"]: architecture(view["source"], view["xml_id"], view["module"])
            for view in views
        }
        self._merged: dict[Chain, tuple[Element, list[Outcome]]] = {}

    def rows(self) -> Iterator[Row]:
        own: dict[Key, Outcome] = {}
        succeeded: dict[Key, Outcome] = {}
        failed: dict[Key, Outcome] = {}
        for stack in self.stacks:
            for chain in self._chains(stack["ids"]):
                for outcome in self._merge(chain)[1]:
                    (failed if outcome.error else succeeded).setdefault(outcome.key, outcome)
                    if self.views[outcome.key[0]]["module_id"] == stack["module_id"]:
                        own[outcome.key] = outcome
        for key in succeeded | failed:
            success, failure = succeeded.get(key), failed.get(key)
            row = {"view_id": key[0], "hash": self.views[key[0]]["hash"], "locator": key[1]}
            row["place"] = success and success.place
            if key in own and own[key].error:
                row |= self._own_fault(own[key], success)
            elif key in own and failure:
                row |= self._fault("conflict", failure) | self._cause(failure, failure)
            yield row

    def _chains(self, ids: list[str]) -> Iterator[Chain]:
        chains: dict[str | None, Chain] = {None: ()}
        for primary, members in groupby(ids, lambda id_: self.views[id_]["primary_id"]):
            block = tuple(members)
            chains[primary] = (*chains[self.views[block[0]]["base_id"]], block)
            yield chains[primary]

    def _merge(self, chain: Chain) -> tuple[Element, list[Outcome]]:
        """The merged architecture, and what became of the locators in the chain's last part."""
        if chain not in self._merged:
            ids = chain[-1] if len(chain) > 1 else chain[0][1:]
            base = self._merge(chain[:-1])[0] if len(chain) > 1 else None
            merge = Merge(detached(self._architectures[chain[0][0]] if base is None else base))
            outcomes = list(self._apply(merge, ids, chain))
            self._merged[chain] = merge.root, outcomes
        return self._merged[chain]

    def _apply(self, merge: Merge, ids: tuple[str, ...], chain: Chain) -> Iterator[Outcome]:
        for id_ in ids:
            for number, locator in enumerate(list(locators(detached(self._architectures[id_])))):
                outcome = Outcome((id_, number), chain, line_of(locator), None, None)
                try:
                    target = locate(merge.root, locator)
                    place = _place(target, locator)
                    merge.apply(locator, target)
                    _refuse_translated(locator)
                except LocatorError as error:
                    similar = _similar_name(merge.root, error.locator)
                    yield outcome._replace(error=error, similar=similar)
                else:
                    yield outcome._replace(place=place)

    def _own_fault(self, failure: Outcome, success: Outcome | None) -> Row:
        if not isinstance(failure.error, NoTargetError):
            return self._fault("invalid", failure)
        if removal := self._cause(failure, failure):
            return self._fault("removed", failure) | removal
        if success and (addition := self._cause(failure, success)):
            return self._fault("undeclared", failure) | addition
        return self._fault("no_target", failure) | {"similar_name": failure.similar}

    def _fault(self, fault: str, failure: Outcome) -> Row:
        assert failure.error
        locator = failure.error.locator
        return {
            "fault": fault,
            "line": line_of(locator),
            "spelling": spelling(locator),
            "reason": str(failure.error),
        }

    def _cause(self, failure: Outcome, outcome: Outcome) -> Row:
        """The last locator before an outcome that added or removed what a failed one seeks."""
        if not isinstance(failure.error, NoTargetError):
            return {}
        sought = failure.error.locator
        first, *ids = (id_ for block in outcome.chain for id_ in block)
        merge = Merge(detached(self._architectures[first]))
        cause: Row = {}
        was_there = _matches(merge.root, sought)
        for step in self._apply(merge, tuple(ids), outcome.chain):
            if step.key == outcome.key:
                break
            if was_there != (was_there := _matches(merge.root, sought)):
                cause = {"cause_id": step.key[0], "cause_line": step.line}
        return cause


def _matches(root: Element, locator: Element) -> bool:
    try:
        return find(root, locator) is not None
    except LocatorError:
        return False


def _place(target: Element, locator: Element) -> list[str]:
    """The fields whose sub-views hold the target, then its own name if it is a field, or ''."""
    fields = [target.get("name", "") if target.tag == "field" else ""]
    if target.tag == "groupby" and locator.get("position", "inside") == "inside":
        fields.append(target.get("name", ""))
    inner = target
    for outer in target.iterancestors():
        if outer.tag == "groupby" or (outer.tag == "field" and inner.tag in SUBVIEWS):
            fields.append(outer.get("name", ""))
        inner = outer
    return fields[::-1]


def _refuse_translated(locator: Element) -> None:
    """A translation would change the value, so Odoo refuses even a locator that matches."""
    if locator.get("position") is None:
        return
    if locator.tag == "xpath":
        names = TRANSLATED_IN_XPATH.findall(locator.get("expr", ""))
    else:
        names = [name for name in TRANSLATED if locator.get(name)]
    if names:
        raise LocatorError(locator, f"selects by `{names[0]}`, which is translated")


def _similar_name(root: Element, locator: Element) -> str | None:
    known = {element.get(key, "") for element in root.iter("*") for key in ("name", "id")}
    for name in NAME.findall(spelling(locator)):
        if name not in known:
            return next(iter(difflib.get_close_matches(name, sorted(known), 1, 0.8)), None)
    return None
