"""Finds the places in a file that may fit a rule: calls, decorators, bases and declared types."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from tree_sitter import Node

from codekb_extract.subjects.code.expressions import Type, place
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.scopes import Declaration
from codekb_extract.subjects.frameworks.loops import rounds
from codekb_extract.subjects.frameworks.names import Names
from codekb_extract.subjects.frameworks.rulebook import Rule, Rulebook, last_word
from codekb_extract.subjects.frameworks.syntax import Syntax
from codekb_extract.subjects.frameworks.terms import Term, derived
from codekb_extract.subjects.frameworks.values import Passed, Values
from codekb_extract.subjects.frameworks.variables import WORD

DECORATOR_LISTS = ("modifiers", "attribute_list", "attribute_item", "attribute_group")
DECORATED = (
    "decorated_definition",
    "export_statement",
    "variable_declaration",
    "field_declaration",
)
"""Nodes that hold a declaration together with its decorators."""


class Site(NamedTuple):
    rule: Rule
    form: str
    term: Term
    """The call, which is made up where a decorator, a base or a type has none."""
    node: Node
    passed: Passed
    type_: Type = ()
    """The type arguments, each at its place."""
    declaration: Declaration | None = None
    assumed: dict[str, Term] | None = None
    """What the variables of a loop around it hold in one round."""


class Sites:
    def __init__(
        self, reader: Language, syntax: Syntax, rules: Rulebook, names: Names, values: Values
    ) -> None:
        self._reader, self._syntax, self._rules = reader, syntax, rules
        self._names, self._values = names, values
        data = reader.data
        self._has_text = cache(lambda text: text.encode() in data)

    def __iter__(self) -> Iterator[Site]:
        yield from self._decorators()
        yield from self._calls()
        yield from self._types()

    def _named(self, form: str, name: str) -> list[Rule]:
        by_name = self._rules.by_name[form]
        rules = by_name.get(self._names.renamed.get(name, name)) or by_name.get(name) or []
        return [rule for rule in rules if self._has_text(rule.file_has)]

    def _fitting(self, rules: list[Rule], callee: Term, passed: Passed) -> Iterator[Rule]:
        for rule in rules:
            if rule.marks:
                is_marked = any(mark.encode() in self._reader.data for mark in rule.marks)
                if is_marked and any(self._values.of(node).kind == "object" for _, node in passed):
                    yield rule
            elif any(map(rule.fits, callee.libraries)) or (
                callee.is_open and self._starts_well(rule, callee, passed)
            ):
                yield rule

    def _starts_well(self, rule: Rule, callee: Term, passed: Passed) -> bool:
        if callee.kind == "name" and rule.is_for_methods:
            return False
        if rule.first is None:
            return True
        if not passed or passed[0][0] not in (None, *rule.keywords):
            return False
        first = self._values.of(passed[0][1])
        if first.kind != "text" or re.match(rule.first, first.text or ""):
            return True
        return any(self._values.local_value(receiver).libraries for receiver in callee.parts)

    def _calls(self) -> Iterator[Site]:
        reader, values, syntax = self._reader, self._values, self._syntax
        by_name, renamed = self._rules.by_name["call"], self._names.renamed
        for key, site in [*reader.sites.items()]:
            if site is None or not (site.name in by_name or site.name in renamed):
                continue
            rules, node = self._named("call", site.name or ""), reader.call_node(key)
            if not rules or not (node.type in syntax.calls or node.type in syntax.creations):
                continue
            term = values.of(node)
            if term.kind not in ("call", "maker"):
                continue
            if term.parts[0].is_open or term.parts[0].libraries or any(r.marks for r in rules):
                passed = values.passed(node)
                type_ = tuple(
                    (place(position) + at, path, slot)
                    for position, argument in enumerate(site.type_arguments)
                    for at, path, slot in argument
                )
                for rule in self._fitting(rules, term.parts[0], passed):
                    found = Site(rule, "call", term, node, passed, type_)
                    yield from self._unrolled(found) if rule.role == "mount" else [found]

    def _unrolled(self, site: Site) -> list[Site]:
        """A table of routers and their prefixes gives one use for each of its rows."""
        return [
            site._replace(term=replace(site.term), assumed=assumed)
            for assumed in rounds(self._reader, self._values, site.node)
        ] or [site]

    def _decorators(self) -> Iterator[Site]:
        suffix = self._syntax.decorator_suffix
        for declaration in [*self._reader.declarations]:
            if not declaration.attributes:
                continue
            words = [word for text in declaration.attributes for word in WORD.findall(text)]
            if any(self._named("decorator", word.removesuffix(suffix) + suffix) for word in words):
                for node in self._decorators_of(declaration.node):
                    yield from self._decorator(node, declaration)

    def _decorators_of(self, node: Node) -> Iterator[Node]:
        beside, holder = [*node.named_children], node
        while holder.parent and holder.parent.type in DECORATED:
            holder = holder.parent
            beside += holder.named_children
        above = node.prev_named_sibling if holder == node else None
        while above and (above.is_extra or above.type in ("decorator", "attribute_item")):
            beside.insert(0, above)
            above = above.prev_named_sibling
        yield from self._decorators_among(beside)

    def _decorators_among(self, nodes: list[Node]) -> Iterator[Node]:
        for node in nodes:
            if node.type in DECORATOR_LISTS:
                yield from self._decorators_among(node.named_children)
            elif node.type in self._syntax.decorators:
                yield node

    def _decorator(self, node: Node, declaration: Declaration) -> Iterator[Site]:
        values, calls = self._values, self._syntax.calls
        written = node if node.type in calls else self._reader.inner(node)
        term, passed = values.of(written), []
        if written and written.type in calls and term.kind in ("call", "maker"):
            passed = values.passed(written)
        else:
            term = derived("call", term, "()", term.text)
        rules = self._named("decorator", term.text or "")
        for rule in self._fitting(rules, term.parts[0], passed):
            type_ = self._reader.type_of(declaration.type) if "<>" in rule.slots else ()
            yield Site(rule, "decorator", term, node, passed, type_, declaration)

    def _types(self) -> Iterator[Site]:
        reader = self._reader
        uses = [("base", owner, base, node) for owner, base, _, node in reader.bases]
        if any(self._named("type", name) for name in self._rules.by_name["type"]):
            uses += [("type", d, d.type, d.node) for d in reader.declarations if d.type and d.kind]
        for form, declaration, written, node in uses:
            type_ = reader.type_of(written)
            for name in self._values.types(type_):
                word = last_word(name.libraries[0]) if name.libraries else name.text or ""
                for rule in self._fitting(self._named(form, word), name, []):
                    term = derived("call", name, "()", word)
                    holder = node.parent if form == "base" else None
                    is_list = holder and holder.type == "argument_list"
                    passed = [*self._values.items(holder)] if is_list else []
                    yield Site(rule, form, term, node, passed, type_, declaration)
