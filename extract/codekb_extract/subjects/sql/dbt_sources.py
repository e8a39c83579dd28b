"""The tables that a dbt project's YAML declares, which `source()` names."""

import re
from collections.abc import Iterator

import yaml

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.api.symbols import Symbol, add_symbol
from codekb_extract.subjects.sql.tables import Definition

SOURCES = re.compile(rb"^sources:", re.M)


def read(source: Source, facts: Facts) -> None:
    if not (SOURCES.search(source.data) and b"tables:" in source.data):
        return
    try:
        root = yaml.compose(source.text, yaml.SafeLoader)
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        facts.problem("not valid YAML; its dbt sources were not read", mark and mark.line + 1)
        return
    for schema, group in _named(root, "sources") if root else ():
        for name, node in _named(group, "tables"):
            table = _declare(source, facts, node, f"{schema}.{name}", name, None)
            facts.add(Definition(table.symbol, "source", schema.lower(), name.lower()))
            for column, item in _named(node, "columns"):
                field = _declare(source, facts, item, f"{table.name}.{column}", column, table)
                facts.add(Definition(field.symbol, "column", None, column.lower()))


def _field(node: yaml.Node, key: str) -> yaml.Node | None:
    pairs = node.value if isinstance(node, yaml.MappingNode) else []
    return next((value for name, value in pairs if name.value == key), None)


def _text(node: yaml.Node, key: str) -> str | None:
    field = _field(node, key)
    return field.value.strip() if isinstance(field, yaml.ScalarNode) else None


def _named(node: yaml.Node, key: str) -> Iterator[tuple[str, yaml.Node]]:
    """The named items of a list. One that an alias repeats belongs where it was written."""
    items = _field(node, key)
    for item in items.value if isinstance(items, yaml.SequenceNode) else []:
        if (name := _text(item, "name")) and item.start_mark.index > node.start_mark.index:
            yield name, item


def _declare(
    source: Source, facts: Facts, node: yaml.Node, name: str, short_name: str, table: Symbol | None
) -> Symbol:
    start, end = (_offset(source, mark) for mark in (node.start_mark, node.end_mark))
    return add_symbol(
        source,
        facts,
        name=name,
        short_name=short_name,
        kind="field" if table else "table",
        start=start,
        end=start + len(source.data[start:end].rstrip()),
        parent=table,
        visibility="public",
        modifiers=[] if table else ["source"],
        return_type=_text(node, "data_type"),
        doc=_text(node, "description"),
    )


def _offset(source: Source, mark: yaml.Mark) -> int:
    return (
        mark.index
        if len(source.text) == len(source.data)
        else len(source.text[: mark.index].encode())
    )
