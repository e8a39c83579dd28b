"""A Prisma schema's models and fields, and the tables and columns that they are stored in."""

import re

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.api.symbols import Symbol, add_symbol
from codekb_extract.subjects.sql.statements import blank
from codekb_extract.subjects.sql.tables import DEFAULT_SCHEMAS, Definition, Reference

COMMENT = re.compile(rb'("(?:[^"\\\n]|\\.)*+")|//[^\n]*|/\*(?s:.*?)(?:\*/|\Z)')
MODEL = re.compile(rb"^[ \t]*((?:model|view)[ \t]+(\w+))[ \t]*\{(?s:.*?)(?:^[ \t]*\}|\Z)", re.M)
FIELD = re.compile(rb"^[ \t]*((\w+)[ \t]+(\w+(?:\[\]|\?)?)(?:[^\n]*\S)?)", re.M)


def read(source: Source, facts: Facts) -> None:
    code = COMMENT.sub(lambda match: match[1] or blank(match[0]), source.data)
    for model in MODEL.finditer(code):
        name = model[2].decode()
        symbol = _declare(source, facts, model, None)
        schema = _attribute(b"@@schema", model[0])
        stored = Reference(
            symbol.symbol,
            symbol.line_start,
            "table",
            None if schema in DEFAULT_SCHEMAS else schema,
            _attribute(b"@@map", model[0]) or name.lower(),
            is_certain=False,
            rule="prisma.entity",
        )
        facts.add(Definition(symbol.symbol, "prisma_model", None, name.lower()))
        facts.add(stored)
        for field in FIELD.finditer(code, model.end(1), model.end()):
            member = _declare(source, facts, field, symbol)
            facts.add(Definition(member.symbol, "column", None, member.short_name.lower()))
            facts.add(
                stored._replace(
                    symbol=member.symbol,
                    line=member.line_start,
                    rule="prisma.field",
                    column_name=_attribute(b"@map", field[0]) or member.short_name.lower(),
                )
            )


def _attribute(name: bytes, text: bytes) -> str | None:
    match = re.search(rb'(?<!@)%s\(\s*(?:name\s*:\s*)?"([^"]+)"' % name, text)
    return match[1].decode().lower() if match else None


def _declare(source: Source, facts: Facts, match: re.Match[bytes], model: Symbol | None) -> Symbol:
    name = match[2].decode()
    return add_symbol(
        source,
        facts,
        name=f"{model.name}.{name}" if model else name,
        short_name=name,
        kind="field" if model else "class",
        start=match.start(1),
        end=match.end(),
        parent=model,
        signature=" ".join(match[1].decode().split()),
        visibility="public",
        return_type=match[3].decode() if model else None,
    )
