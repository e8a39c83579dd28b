"""Writes routes, and uses that have a rule's role although no rule matched them."""

from collections.abc import Sequence

from tree_sitter import Node

from codekb_extract.api.facts import Facts, Row
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.frameworks import tables
from codekb_extract.subjects.frameworks.terms import Term, Writer

HOLE = "{}"


def add_sign(facts: Facts, topic: str) -> None:
    if not facts.rows.get(tables.SIGNS[topic]):
        facts.add(tables.SIGNS[topic](True))


class Writing:
    def __init__(self, reader: Language, terms: Writer) -> None:
        self._reader, self._terms, self._facts = reader, terms, reader.facts

    def _lines(self, node: Node) -> tuple[int, int]:
        line_of = self._reader.source.line_of
        return line_of(node.start_byte), line_of(node.end_byte - 1)

    def use(
        self, topic: str, rule: str, role: str, node: Node, form: str = "call", **texts: str
    ) -> None:
        """A use by the symbol at `node`, with a text for each of its arguments."""
        number, symbol = self._terms.number, self._reader.symbol_ranges.at(node.start_byte)
        arguments: list[Row] = [
            (name, number(Term("text", text)), None, []) for name, text in texts.items()
        ]
        term = number(Term("unknown", " ".join(texts.values())))
        place = symbol if symbol >= 0 else None, *self._lines(node)
        row = term, term, form, "", *place, arguments, rule, topic, role, "", None, "{}"
        self._facts.rows[tables.Site].append(row)
        add_sign(self._facts, topic)

    def route(
        self,
        rule: str,
        node: Node,
        methods: Sequence[str],
        url: str,
        names: Sequence[str],
        handler: tuple[str | None, str | None] = (None, None),
        *,
        is_inline: bool = False,
        router: str | None = None,
        needs_import: bool = False,
    ) -> None:
        """The handler is a controller and its action."""
        number = len(self._facts.rows[tables.ListedRoute])
        described = rule, [method.upper() for method in methods], url, names, *handler, is_inline
        self._facts.rows[tables.ListedRoute].append(
            (number, *described, *self._lines(node), router, needs_import)
        )
        add_sign(self._facts, "routes")

    def route_import(self, target: str, url: str, name: str = "", namespace: str = "") -> None:
        self._facts.add(tables.RouteImport(target, url, name, namespace))
