"""Writes one file's sites, and the values that a site here or in another file may need."""

from collections.abc import Callable, Iterator

from tree_sitter import Node

from codekb_extract.api.facts import Row
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.scopes import Declaration
from codekb_extract.subjects.frameworks import tables
from codekb_extract.subjects.frameworks.addresses import calls_with_address
from codekb_extract.subjects.frameworks.arguments import Arguments, in_slot
from codekb_extract.subjects.frameworks.conventions import read_conventions
from codekb_extract.subjects.frameworks.definitions import Definitions
from codekb_extract.subjects.frameworks.names import Names
from codekb_extract.subjects.frameworks.rulebook import rulebook
from codekb_extract.subjects.frameworks.sites import Site, Sites
from codekb_extract.subjects.frameworks.syntax import KOTLIN, SYNTAXES, Syntax
from codekb_extract.subjects.frameworks.terms import Term, Writer, derived
from codekb_extract.subjects.frameworks.values import Values

RECEIVER = -1
"""The position of the receiver, which an extension method takes as its first parameter."""


def read_uses(reader: Language) -> None:
    if reader.syntax == "kotlin":  # It shares Java's family and rules.
        from codekb_extract.subjects.frameworks.kotlin import KotlinValues

        Uses(reader, KOTLIN, KotlinValues).write()
    elif reader.family in SYNTAXES and reader.syntax not in ("groovy", "scala"):
        Uses(reader, SYNTAXES[reader.family], Values).write()


class Uses:
    def __init__(self, reader: Language, syntax: Syntax, values: Callable[..., Values]) -> None:
        self._reader, self._syntax, self._rules = reader, syntax, rulebook(reader.family)
        self._names = Names(reader, syntax, self._rules)
        self._values = values(reader, syntax, self._names)
        self._arguments = Arguments(reader, syntax, self._names, self._values)
        self._definitions = Definitions(reader, syntax, self._rules, self._names, self._values)
        self._writer = Writer(reader.facts)
        self._picked: dict[tuple[Term, str], list[Row]] = {}

    def write(self) -> None:
        sites = [*Sites(self._reader, self._syntax, self._rules, self._names, self._values)]
        flows = [term for site in sites for term in self._effects(site)]
        flows += (*self._definitions, *self._values.implied())
        if "routes" in self._names.topics and self._has_router():
            flows += self._routers_passed({site.term for site in sites})
        for site in sites:
            self._write_site(site)
        if self._syntax.wraps_clients:
            for call, path, method in calls_with_address(self._reader, self._values):
                self._write_address(call, path, method)
        for term in flows:
            self._writer.number(term)
        for topic in self._names.topics:
            self._reader.facts.add(tables.SIGNS[topic](True))
        read_conventions(self._reader, self._writer)

    def _effects(self, site: Site) -> Iterator[Term]:
        """What a rule says of the values around its site."""
        rule, term, declaration = site.rule, site.term, site.declaration
        if rule.makes:
            term.kind = "maker"
        if rule.marks:
            self._names.topics.add(rule.topic)
        if declaration and rule.wraps:
            yield Term("value", declaration.name, (term,), definition=declaration.number)
        if declaration and rule.injects:
            named = [self._values.of(node).text for _, node in in_slot("name", site.passed)]
            yield self._definitions.fixture(declaration, named[0] if named else declaration.name)
            yield from self._definitions.class_attributes(declaration)
        for _, node in in_slot(rule.calls_back, site.passed) if rule.calls_back else ():
            closure = self._reader.functions.get(node.id)
            if closure is None:
                yield self._passed(self._values.of(node), 0, term)
            elif closure.parameters:
                parameter = self._values.bound(closure.parameters[0])
                parameter.parts = [*parameter.parts, term]

    def _has_router(self) -> bool:
        """Whether the file makes a router, or names the type of one."""
        reader, values, makers = self._reader, self._values, self._rules.makers
        calls = [key for key, site in reader.sites.items() if site and site.name in makers]
        types = [p for p in reader.build.paths.values() if p.names and p.names[-1] in makers]
        made = (
            *(values.of(reader.call_node(key)) for key in calls),
            *(derived("instance", self._names.term(p.path, p.names[-1]), "()") for p in types),
        )
        return any(map(self._rules.is_router, (*made, *values.call_nodes)))

    def _routers_passed(self, used: set[Term]) -> Iterator[Term]:
        """A router keeps its prefix in the function that it is given to."""
        reader, values = self._reader, self._values
        for key, site in [*reader.sites.items()]:
            node = reader.call_node(key)
            if site is None or site.name is None or node.type not in self._syntax.calls:
                continue
            call = values.of(node)
            if call.kind != "call" or call in used:
                continue
            callee = call.parts[0]
            given = [*enumerate(values.of(value) for _, value in in_slot(":", values.passed(node)))]
            if callee.kind == "member" and self._syntax.has_extensions:
                given.append((RECEIVER, callee.parts[0]))
            elif callee.libraries and not callee.is_open:
                continue
            for position, term in given:
                if self._rules.is_router(values.local_value(term)):
                    yield self._passed(callee, position, term)

    @staticmethod
    def _passed(function: Term, position: int, value: Term) -> Term:
        term = derived("passed", value, "", function.text)
        term.path, term.expression, term.position = function.path, function.expression, position
        return term

    def _write_site(self, site: Site) -> None:
        reader, number = self._reader, self._writer.number
        # Many clients have a `get` that takes a URL, so one call may fit many such rules.
        if (shared := (site.term, site.rule.slots)) not in self._picked:
            with self._values.assuming(site.assumed):
                picked = [*self._arguments.of(site)]
            self._picked[shared] = [(name, number(term), *keys) for name, term, *keys in picked]
        arguments = self._picked[shared]
        callee = site.term.parts[0]
        start = self._name_start(site.node)
        rule, topic, role, pattern, exception, settings = site.rule.columns
        name = self._names.renamed.get(site.term.text or "") if callee.kind == "name" else None
        reader.facts.rows[tables.Site].append(
            (
                *(number(site.term), number(callee), site.form, name or site.term.text or ""),
                self._symbol(site.declaration, start),
                *map(reader.source.line_of, (start, site.node.end_byte - 1)),
                *(arguments, rule, topic, role, "" if site.rule.marks else pattern),
                *(exception, settings),
            )
        )

    def _write_address(self, call: Node, path: Term, method: str | None) -> None:
        term, start = self._values.of(call), self._name_start(call)
        numbers = map(self._writer.number, (term, term.parts[0], path))
        place = self._symbol(None, start), self._reader.source.line_of(start)
        self._reader.facts.rows[tables.Address].append((*numbers, method, *place))

    def _name_start(self, node: Node) -> int:
        """In a chain of calls, each is on the line of its own arguments."""
        arguments = node.child_by_field_name("arguments")
        return (arguments or node).start_byte

    def _symbol(self, declaration: Declaration | None, position: int) -> int | None:
        symbol = declaration.symbol if declaration else self._reader.symbol_ranges.at(position)
        return None if symbol is None or symbol < 0 else symbol
