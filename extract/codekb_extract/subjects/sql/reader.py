"""A SQL file's symbols, and the names that each of them uses."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.api.symbols import FILE_NAME, Symbol, add_symbol
from codekb_extract.subjects.sql import jinja
from codekb_extract.subjects.sql.columns import (
    Column,
    added_columns,
    declared_columns,
    dropped_columns,
    selected_columns,
    shows_all_columns,
    with_expanded,
)
from codekb_extract.subjects.sql.keywords import (
    ALTER,
    AS_QUERY,
    BODY,
    BORROWS_COLUMNS,
    CHANGE,
    COMMAND,
    CREATE,
    IN_BODY,
    LITERAL_ROWS,
    MODIFIER,
    QUERY,
    UNDO,
)
from codekb_extract.subjects.sql.parsing import (
    MAX_STATEMENT_BYTES,
    Parsed,
    Parser,
    Use,
    lookup_key,
    name_parts,
    parsed_uses,
    scanned_uses,
)
from codekb_extract.subjects.sql.references import References
from codekb_extract.subjects.sql.statements import (
    BATCH_END,
    closing_bracket,
    statements,
    without_prose,
)
from codekb_extract.subjects.sql.tables import CompleteTable, Definition

KINDS = {"table": "table", "view": "table", "type": "type", "domain": "type"}
"""Every other object is a routine, of kind `function`."""
RETURNS = re.compile(r"\breturns? ((?:setof |table ?)?(?:[\w.\[\]]+)?(?:\([^()]*\))?)", re.I)
COMMENT_ABOVE = re.compile(
    rb"(?:^[ \t]*--.*\n)+\Z|^[ \t]*(?:/\*|\{#)(?s:(?!\*/|#\}).)*(?:\*/|#\})\n\Z", re.M
)
MAX_SIGNATURE_LENGTH = 500
MAX_COMMENT_BYTES = 2000


def read(source: Source, facts: Facts) -> None:
    Script(source, facts).read()


class Script:
    def __init__(self, source: Source, facts: Facts) -> None:
        self.source, self.facts = source, facts
        # SQL that was copied from a web page has no-break spaces, which take two bytes.
        self.script = source.data.replace("\N{NO-BREAK SPACE}".encode(), b"  ")
        untemplated = jinja.without_jinja(self.script)
        self.is_template = untemplated != self.script
        is_mysql = re.search(rb"(?i:table|into|exists) `|ENGINE ?=", untemplated) is not None
        self.code = without_prose(untemplated, is_mysql=is_mysql)
        dialect = "mysql" if is_mysql else "tsql" if BATCH_END.search(self.code) else "postgres"
        self.parser = Parser(self.code, dialect)
        templated = list(jinja.uses(self.script)) if self.is_template else []
        self.references = References(source, facts, templated)

    def read(self) -> None:
        found = list(statements(self.code))
        if blocks := list(jinja.blocks(self.script)):
            for block in blocks:
                self._block(block)
        elif self._is_model(found):
            self._model(found[0][0], found[-1][1])
        else:
            for start, end in found:
                self._statement(start, end)
        self.references.write()

    def _is_model(self, found: list[tuple[int, int]]) -> bool:
        """A file of one query is a table named after the file, as dbt has it."""
        if not self.is_template:
            return len(found) == 1 and QUERY.match(self.code, *found[0]) is not None
        commands = (CREATE, ALTER, CHANGE)
        return bool(found) and not any(c.match(self.code, *s) for s in found for c in commands)

    def _model(self, start: int, end: int) -> None:
        everything = (0, len(self.source.data.rstrip()))
        model = self._declare(
            [FILE_NAME], "table", *everything, modifiers=["query"], signature=None
        )
        self.facts.add(Definition(model.symbol, "model", None, None))
        if query := self._parse(start, end):
            self._derive(model, query)

    def _block(self, block: jinja.Block) -> None:
        is_snapshot = block.keyword == "snapshot"
        symbol = self._declare(
            [block.name],
            "table" if is_snapshot else "macro",
            block.start,
            block.end,
            modifiers=[] if block.keyword == "macro" else [block.keyword],
            signature=" ".join(f"{block.keyword} {block.name}{block.parameters}".split()),
        )
        kind = "model" if is_snapshot else "macro"
        self.facts.add(Definition(symbol.symbol, kind, None, block.name.lower()))
        if not is_snapshot:
            self._scan(block.start, block.end)
        elif query := self._parse(block.start, block.end):
            self._derive(symbol, query)

    def _statement(self, start: int, end: int) -> None:
        if create := CREATE.match(self.code, start, end):
            self._create(create, end)
        elif rows := LITERAL_ROWS.match(self.code, start, end):
            # Dumps hold megabytes of rows, and those name no tables.
            self._scan(start, rows.end() if b"select" not in self.code[start:end].lower() else end)
        elif QUERY.match(self.code, start, end) or CHANGE.match(self.code, start, end):
            if parsed := self._parse(start, end):
                self._read_columns(parsed)
        else:
            self._scan(start, end)
            if alter := ALTER.match(self.code, start, end):
                self._alter(alter, end)
            elif not COMMAND.match(self.code, start, end):
                self._problem("syntax error", start)

    def _alter(self, alter: re.Match[bytes], end: int) -> None:
        parts, added = name_parts(alter[1]), list(added_columns(self.code, alter.end(), end))
        for column in self._columns(".".join(parts), added, None):
            use = Use(column.text_start, "table", parts, False, "sql.added_column")
            self.references.uses.append(use._replace(symbol=column.symbol))
        self.references.add_foreign_keys(self.code, alter.end(), end, parts, added)
        if not UNDO.search(self.source.data, 0, alter.start()):
            for name, offset in dropped_columns(self.code, alter.end(), end):
                use = Use(offset, "table", parts, False, "sql.dropped_column", name.lower())
                self.references.uses.append(use)

    def _create(self, create: re.Match[bytes], end: int) -> None:
        start, parts = create.start(), name_parts(create["name"])
        if jinja.PLACEHOLDER in parts[-1]:
            self._scan(create.end(), end)
            return
        what = create["object"].decode().lower()
        kind = KINDS.get(what, "function")
        modifiers = [word.decode() for word in re.findall(MODIFIER, create["words"].lower())]
        body = BODY.search(self.code, create.end(), end) if kind == "function" else None
        signature = self._text(start, body.start() if body else create.end())
        returns = RETURNS.search(signature)
        symbol = self._declare(
            [part for part in parts if jinja.PLACEHOLDER not in part],
            kind,
            start,
            end,
            modifiers=modifiers if what == kind else [*modifiers, what],
            signature=signature,
            return_type=returns[1] if returns else None,
        )
        is_temporary = parts[-1].startswith("#") or any(m.startswith("temp") for m in modifiers)
        if kind != "type" and what != "trigger":
            defined = "temporary_table" if is_temporary and kind == "table" else kind
            self.facts.add(Definition(symbol.symbol, defined, *lookup_key(parts)))
        if kind == "table":
            self._table(symbol, create, end)
        else:
            self._scan(create.end(), end)
            self._body(create.end(), end)

    def _body(self, start: int, end: int) -> None:
        """sqlglot does not parse a routine, but it does parse the plain statements in one."""
        parser = Parser(self.code, self.parser.dialect, others=())
        uses, first = self.references.uses, len(self.references.uses)
        for statement in IN_BODY.finditer(self.code, start, end):
            if parsed := parser.parse(*statement.span()):
                self._read_columns(parsed)
        # What looks like a column may be a parameter or a variable.
        uses[first:] = [use._replace(is_certain=False) for use in uses[first:]]

    def _table(self, table: Symbol, create: re.Match[bytes], end: int) -> None:
        """Parse the column list or the query alone: most of what dialects add lies around them."""
        position, declared = create.end(), None
        if self.code.startswith(b"(", position, end) and not QUERY.match(self.code, position):
            list_end = closing_bracket(self.code, position, end) or end
            declared, position = self._parse(position, list_end, "create table t "), list_end
        as_query = AS_QUERY.search(self.code, position, end)
        query = self._parse(as_query.end(), end) if as_query else None
        if not as_query:
            self._scan(position, end)
        listed = list(declared_columns(self.code, declared)) if declared else []
        columns = self._columns(table.name, listed, table)
        if query:
            self._derive(table, query, columns)
        elif columns and len(columns) == len(listed) and not self._borrows(create.start(), end):
            self.facts.add(CompleteTable(table.symbol))
        parts = name_parts(create["name"])
        self.references.add_foreign_keys(self.code, create.end(), position, parts, listed)

    def _borrows(self, start: int, end: int) -> bool:
        """Whether a table also gets columns from another one, from a module or from a template."""
        has_placeholder = jinja.PLACEHOLDER.encode() in self.code[start:end]
        return has_placeholder or BORROWS_COLUMNS.search(self.code, start, end) is not None

    def _derive(self, table: Symbol, query: Parsed, listed: Sequence[Symbol] = ()) -> None:
        """Link each column of a view or a model to those that it is made from."""
        outputs = self.references.add_columns(query)
        if listed:
            users = [*listed] if len(listed) == len(outputs) else [table] * len(outputs)
        else:
            selected = with_expanded(selected_columns(self.code, query), outputs)
            named = {c.short_name.lower(): c for c in self._columns(table.name, selected, table)}
            users = [named.get(output.name.lower(), table) for output in outputs]
            if outputs and table not in users and shows_all_columns(query, outputs):
                self.facts.add(CompleteTable(table.symbol))
        for user, output in zip(users, outputs, strict=True):
            self.references.add_reads(query, output.reads, user)

    def _read_columns(self, parsed: Parsed) -> None:
        for output in self.references.add_columns(parsed):
            self.references.add_reads(parsed, output.reads)

    def _parse(self, start: int, end: int, prefix: str = "") -> Parsed | None:
        if parsed := self.parser.parse(start, end, prefix):
            self.references.uses += parsed_uses(parsed)
            return parsed
        self._scan(start, end)
        if end - start > MAX_STATEMENT_BYTES:
            self._problem(f"a statement is over {MAX_STATEMENT_BYTES:,} bytes", start)
        else:
            self._problem("syntax error, or a dialect of SQL that is not known", start)
        return None

    def _problem(self, why: str, at: int) -> None:
        # A template is SQL only once it is rendered, so it is at no fault.
        if not self.is_template:
            self.facts.problem(f"{why}; only the names in it were read", self.source.line_of(at))

    def _scan(self, start: int, end: int) -> None:
        self.references.uses += scanned_uses(self.code, start, end)

    def _columns(
        self, table: str, columns: Iterable[Column], parent: Symbol | None
    ) -> list[Symbol]:
        symbols = [
            add_symbol(
                self.source,
                self.facts,
                name=f"{table}.{column.name}",
                short_name=column.name,
                kind="field",
                start=column.start,
                end=column.end,
                parent=parent,
                signature=self._text(column.start, column.end),
                visibility="public",
                return_type=column.type,
                doc=self._comment_above(column.start),
            )
            for column in columns
            if jinja.PLACEHOLDER not in table + column.name
        ]
        for symbol in symbols:
            self.facts.add(Definition(symbol.symbol, "column", None, symbol.short_name.lower()))
        return symbols

    def _declare(self, parts: list[str], kind: str, start: int, end: int, **details: Any) -> Symbol:
        symbol = add_symbol(
            self.source,
            self.facts,
            name=".".join(parts),
            short_name=parts[-1],
            kind=kind,
            start=start,
            end=end,
            visibility="public",
            doc=self._comment_above(start),
            **details,
        )
        self.references.owners.append(symbol)
        return symbol

    def _text(self, start: int, end: int) -> str:
        return " ".join(self.source.data[start:end].decode().split())[:MAX_SIGNATURE_LENGTH]

    def _comment_above(self, start: int) -> str | None:
        data, line = self.source.data, self.source.line_of(start) - 1
        above, own = self.source.line_starts[max(line - 1, 0)], self.source.line_starts[line]
        is_first_on_line = start - own < MAX_COMMENT_BYTES and not data[own:start].strip()
        if not (is_first_on_line and re.search(rb"--|\*/|#\}", data[above:own])):
            return None
        comment = COMMENT_ABOVE.search(data, max(own - MAX_COMMENT_BYTES, 0), own)
        if not comment:
            return None
        lines = comment[0].decode().splitlines()
        return "\n".join(line.strip("-/*{}# \t") for line in lines).strip() or None
