"""Picks the arguments that a rule names from those that a site passes."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.frameworks.names import Names
from codekb_extract.subjects.frameworks.rulebook import listed
from codekb_extract.subjects.frameworks.sites import Site
from codekb_extract.subjects.frameworks.syntax import Syntax
from codekb_extract.subjects.frameworks.terms import Term, derived
from codekb_extract.subjects.frameworks.values import Passed, Values

Picked = tuple[str, Term, str | None, list[str]]
"""The parameter, its value, its keyword, and the keys that are wanted within it."""
SLICE = re.compile(r"(\d*):(-?\d*)")
MODULE_NAME = re.compile(r"\w+(\.\w+)*")


def in_slot(slot: str, passed: Passed) -> Passed:
    """`0`, `-1` and `1:` count the positional arguments. `**` is all that have a keyword."""
    positional = [pair for pair in passed if pair[0] is None]
    if bounds := SLICE.fullmatch(slot):
        return positional[slice(*(int(bound) if bound else None for bound in bounds.groups()))]
    if slot.lstrip("-").isdecimal():
        return positional[int(slot) :][:1]
    return [pair for pair in passed if pair[0] and slot in ("**", pair[0])]


def _chain_start(term: Term) -> Term:
    while term.kind in ("member", "call", "maker"):
        term = term.parts[0]
    return term


class Arguments:
    def __init__(self, reader: Language, syntax: Syntax, names: Names, values: Values) -> None:
        self._reader, self._syntax, self._names, self._values = reader, syntax, names, values

    def of(self, site: Site) -> Iterator[Picked]:
        rule, callee = site.rule, site.term.parts[0]
        if callee.kind == "member":
            yield "receiver", callee.parts[0], None, []
        for parameter, slots in rule.arguments.items():
            for slot, *keys in (slot.split(".") for slot in listed(slots)):
                if slot == "^":
                    yield parameter, _chain_start(callee), None, []
                elif slot.startswith("<"):
                    for name in self._values.types(site.type_, slot[1:-1]):
                        yield parameter, name, None, []
                for key, node in in_slot(slot, site.passed):
                    body = node.child_by_field_name("body") if parameter in rule.bodies else None
                    term = self._values.of(body or node)
                    if parameter in rule.imports:
                        term = self._imported(term, rule.imports[parameter])
                    yield parameter, term, key if slot == "**" else None, keys
        for parameter, slots in rule.functions.items():
            for slot in listed(slots):
                for _, node in in_slot(slot, site.passed):
                    for term in self._functions(node):
                        yield parameter, term, None, []

    def _imported(self, term: Term, name: str) -> Term:
        """A module, or a string that names one, stands for its member `name`."""
        build = self._reader.build
        if term.kind == "text" and MODULE_NAME.fullmatch(term.text or ""):
            return self._names.term(build.module(term.text or "", name), name)
        if term.kind == "list" and term.parts:
            return Term("list", None, [self._imported(term.parts[0], name), *term.parts[1:]])
        if term.kind not in ("name", "member"):
            return term
        member = derived("member", term, f".{name}", name)
        if term.path is not None:
            member.path = build.extend(term.path, [name])
        member.expression = build.member(term.expression, name)
        return Term("list", None, [term, member])

    def _functions(self, node: Node) -> Iterator[Term]:
        """What may be the function in `auth(handler)` or `View.as_view()`, the likeliest first."""
        term = self._values.of(node)
        if node.type in self._syntax.lists:
            for item in self._reader.children(node):
                yield from self._functions(item)
            return
        call = self._values.call_nodes.get(term)
        if call and not term.libraries:
            for _, inner in reversed(in_slot(":", self._values.passed(call))):
                yield from self._functions(inner)
            callee = term.parts[0]
            yield callee
            if callee.kind == "member":
                yield callee.parts[0]
        yield term
