"""Gathers the tables and columns that a script uses, and writes each with its user."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence

from sqlglot import exp

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.api.symbols import Symbol
from codekb_extract.subjects.sql import jinja
from codekb_extract.subjects.sql.columns import Column
from codekb_extract.subjects.sql.lineage import ALL, Lineage, Output, Read, inserted, is_complete
from codekb_extract.subjects.sql.parsing import NAME, PART, Parsed, Use, lookup_key, name_parts
from codekb_extract.subjects.sql.tables import PRIMARY_KEY, Reference

FOREIGN_KEY = re.compile(
    rb"\b(?:foreign\s+key\s*(?:%s\s*)?\((?P<own>[^()]*)\)\s*)?"
    rb"references\s+(?P<table>%s)\s*(?:\((?P<keys>[^()]*)\))?" % (PART, NAME),
    re.I,
)


class References:
    def __init__(self, source: Source, facts: Facts, templated: Sequence[Use] = ()) -> None:
        self._source, self._facts = source, facts
        self._templated = [use for use in templated if use.kind != "macro"]
        self.uses = [*templated]
        self.owners: list[Symbol] = []
        """The top-level symbols, each of which owns the uses within its range."""

    def add_columns(self, parsed: Parsed) -> list[Output]:
        """Add what a statement reads. What its outputs read is left to `add_reads`."""
        try:
            lineage = Lineage(parsed.tree)
            self.add_reads(parsed, lineage.other_reads())
        except RecursionError:
            line = self._source.line_of(parsed.start)
            self._facts.problem("a query is nested too deeply to follow its columns", line)
            return []
        if isinstance(parsed.tree, exp.Insert):
            self.uses += self._inserted(parsed, inserted(parsed.tree), lineage.outputs)
        return lineage.outputs

    def add_reads(self, parsed: Parsed, reads: Iterable[Read], user: Symbol | None = None) -> None:
        symbol = user.symbol if user else None
        self.uses += (use._replace(symbol=symbol) for use in self._uses(parsed, reads))

    def _uses(self, parsed: Parsed, reads: Iterable[Read]) -> Iterator[Use]:
        for read in reads:
            if jinja.PLACEHOLDER not in read.column and (table := self._table(parsed, read.table)):
                yield table._replace(
                    offset=parsed.offset_of(read.node) or table.offset,
                    is_certain=read.is_certain,
                    rule="sql.column",
                    column=read.column,
                    excluded=read.excluded,
                )

    def _table(self, parsed: Parsed, table: exp.Table) -> Use | None:
        offset = parsed.offset_of(table) or parsed.start
        if table.name != jinja.PLACEHOLDER:
            return Use(offset, "table", [*filter(None, [table.db]), table.name])
        tag_end = self._source.data.find(b"}}", offset)
        named = [use for use in self._templated if offset < use.offset < tag_end]
        return named[0] if len(named) == 1 else None

    def _inserted(self, parsed: Parsed, filled: list[Read], given: list[Output]) -> Iterator[Use]:
        """In `insert ... select`, the filled table and its columns use what is selected."""
        target = self._table(parsed, filled[0].table) if filled else None
        if target is None or target.kind != "table":
            return
        is_listed = filled[0].column != ALL
        for position, output in enumerate(given):
            if not is_complete(given[: position + 1]):
                column = None
            elif is_listed:
                column = filled[position].column if position < len(filled) else None
            else:
                column = str(position + 1)
            for use in self._uses(parsed, output.reads):
                use = use._replace(rule="sql.insert_select", into=target.parts)
                yield use._replace(into_column=column)
                yield use._replace(column=None, is_certain=False)

    def add_foreign_keys(
        self, code: bytes, start: int, end: int, table: list[str], columns: Sequence[Column]
    ) -> None:
        for key in FOREIGN_KEY.finditer(code, start, end):
            around = [c.name.lower() for c in columns if c.start <= key.start() < c.end]
            own, keys = _names(key["own"]) or around, _names(key["keys"]) or [PRIMARY_KEY]
            parts = name_parts(key["table"])
            use = Use(key.start("table"), "table", parts, False, "sql.foreign_key", into=table)
            self.uses.append(use)
            for column, target in zip(own, keys, strict=False):
                self.uses.append(use._replace(column=target, into_column=column))

    def write(self) -> None:
        starts = [owner.text_start for owner in self.owners]
        references = []
        for use in sorted(self.uses, key=lambda use: use.offset):
            if jinja.PLACEHOLDER in use.parts[-1]:
                continue
            number = bisect_right(starts, use.offset) - 1
            is_owned = number >= 0 and use.offset < self.owners[number].text_end
            owner = self.owners[number].symbol if is_owned else None
            qualifier, name = lookup_key(use.parts)
            into_qualifier, into_name = lookup_key(use.into) if use.into else (None, None)
            references.append(
                Reference(
                    owner if use.symbol is None else use.symbol,
                    self._source.line_of(use.offset),
                    use.kind,
                    # A source may be named like a default schema.
                    use.parts[0].lower() if use.kind == "source" else qualifier,
                    name,
                    use.is_certain,
                    use.rule,
                    use.column,
                    use.excluded,
                    into_qualifier,
                    into_name,
                    use.into_column,
                )
            )
        self._facts.rows[Reference] += dict.fromkeys(references)


def _names(listed: bytes | None) -> list[str]:
    return [name.lower() for name in name_parts(listed or b"")]
