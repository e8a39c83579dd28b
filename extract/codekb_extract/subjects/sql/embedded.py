"""Reads the SQL in a program's strings: the tables that it creates, and what its queries use."""

import re
from collections.abc import Sequence

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.code.scopes import Ranges
from codekb_extract.subjects.sql import jinja
from codekb_extract.subjects.sql.keywords import ALTER, CREATE
from codekb_extract.subjects.sql.parsing import Parser, parsed_uses, scanned_uses
from codekb_extract.subjects.sql.reader import Script
from codekb_extract.subjects.sql.references import References
from codekb_extract.subjects.sql.statements import blank, statements, without_prose

DEFINITION = re.compile(rb"\(|as\s+[(\s]*(?:select|with)\b", re.I)


class Embedded(Script):
    def __init__(self, source: Source, facts: Facts, strings: Sequence[tuple[int, bytes]]) -> None:
        code, self._ranges = bytearray(blank(source.data)), []
        for start, sql in strings:
            sql = without_prose(sql, is_mysql=False)
            code[start : start + len(sql)] = sql
            self._ranges += [(start + first, start + last) for first, last in statements(sql)]
        self.source, self.facts, self.code = source, facts, bytes(code)
        # A string may be only a part of a statement, so it is at no fault if it does not parse.
        self.is_template = True
        self.parser = Parser(self.code, "postgres", others=("mysql", "tsql"))
        self.references = References(source, facts)

    def read_within(self, symbols: Ranges) -> None:
        """Each use belongs to the symbol of the program that the string stands in."""
        uses = self.references.uses
        for start, end in self._ranges:
            first = len(uses)
            if create := CREATE.match(self.code, start, end):
                # A message such as "create table failed" has neither columns nor a query.
                is_table = create["object"].lower() in (b"table", b"view")
                if is_table and DEFINITION.match(self.code, create.end(), end):
                    self._create(create, end)
                continue
            if ALTER.match(self.code, start, end):
                self._statement(start, end)
            else:
                self._query(start, end)
            user = symbols.at(start)
            uses[first:] = [
                use._replace(symbol=user if user >= 0 else None, rule="sql.literal")
                if use.symbol is None and not use.into
                else use
                for use in uses[first:]
            ]
        uses[:] = [use if use.column else use._replace(is_certain=False) for use in uses]
        self.references.write()

    def _query(self, start: int, end: int) -> None:
        named = [*scanned_uses(self.code, start, end)]
        if all(use.kind != "table" or jinja.PLACEHOLDER in use.parts[-1] for use in named):
            return
        if parsed := self.parser.parse(start, end):
            self.references.uses += parsed_uses(parsed)
            self._read_columns(parsed)
        elif self.code[start : start + len("WITH")].isupper():
            # In lower case it may be a sentence.
            self.references.uses += named
