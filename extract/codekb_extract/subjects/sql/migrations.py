"""The tables and columns that migrations declare by calls: Alembic, EF Core, Laravel and Rails."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.api.symbols import Symbol, add_symbol
from codekb_extract.subjects.sql.tables import DEFAULT_SCHEMAS, Definition, Reference


class Tool(NamedTuple):
    """How a tool's migrations are written. Each pattern has the name that it finds as a group."""

    library: bytes
    """The import that a migration has."""
    undo: bytes
    """Starts the function that reverts the migration."""
    creation: bytes
    """A call that creates a table, as far as its bracket."""
    addition: bytes
    """A call that adds or renames a column."""
    table: bytes
    """The table of a call, or of the block that the call is in."""
    column: bytes


TOOLS = {
    "python": Tool(
        library=b"from alembic import",
        undo=b"def downgrade",
        creation=rb"\bop\.create_table\((?=\s*[\"']([\w$]+))",
        addition=rb"op\.(?:add|alter)_column\(",
        table=rb"\bop\.(?:add_column|alter_column|batch_alter_table)\(\s*[\"']([\w$]+)",
        column=rb"(?:\bColumn\(\s*|new_column_name\s*=\s*)[\"']([\w$]+)[\"']",
    ),
    "csharp": Tool(
        library=b"using Microsoft.EntityFrameworkCore.Migrations",
        undo=b"void Down(",
        creation=rb"\.CreateTable\((?=\s*(?:name:\s*)?\"(\w+))",
        addition=rb"\.(?:AddColumn<[^()]*>|RenameColumn)\(",
        table=rb"\btable:\s*\"(\w+)",
        column=rb"(\w+)\s*=\s*\w+\.Column<(?![^()]*\(name:)"
        rb"|(?:Column<[^()]*>\(\s*name|newName):\s*\"(\w+)\"",
    ),
    "php": Tool(
        library=b"Schema::",
        undo=b"function down(",
        creation=rb"\bSchema::create\((?=\s*[\"'](\w+)[\"'])",
        addition=rb"\bSchema::table\(",
        table=rb"\bSchema::table\(\s*[\"'](\w+)",
        column=rb"\$\w+->(?:(id)\(\)|renameColumn\([^,()]*,\s*[\"'](\w+)[\"']"
        rb"|(?!drop|index|unique|primary|foreign\(|fullText|\w*[mM]orphs|rename|comment|after)"
        rb"\w+\(\s*[\"'](\w+)[\"'](?![^;]*->change\())",
    ),
    # Rails keeps the outcome of all its migrations in `db/schema.rb`.
    "ruby": Tool(
        library=b"ActiveRecord::Schema",
        undo=b"\n__END__",
        creation=rb"\bcreate_table[ (](?=\"(\w+)\")",
        addition=rb"(?!)",
        table=rb"(?!)",
        column=rb"\bt\.(?!index|check_constraint)\w+ \"(\w+)\"",
    ),
}
SCHEMA = re.compile(rb"\bschema\s*[=:]\s*[\"'](\w+)")


def read(source: Source, facts: Facts, root: Node, tool: Tool) -> None:
    data = source.data
    for match, call in _calls(tool.creation, tool, root, data):
        name, schema = match[1].decode(), _schema(data, call)
        table = _declare(source, facts, name, "table", call.start_byte, call.end_byte, None)
        facts.add(Definition(table.symbol, "table", schema, name.lower()))
        _columns(source, facts, tool, call, name, table)
    for _, call in _calls(tool.addition, tool, root, data):
        # The call names its table, or else the last batch that was opened before it does.
        for written in re.findall(tool.table, data[: call.end_byte])[-1:]:
            name, schema = written.decode(), _schema(data, call)
            for column in _columns(source, facts, tool, call, name, None):
                place = column.symbol, column.line_start
                facts.add(
                    Reference(*place, "table", schema, name.lower(), False, "sql.added_column")
                )


def _calls(
    pattern: bytes, tool: Tool, root: Node, data: bytes
) -> Iterator[tuple[re.Match[bytes], Node]]:
    for match in re.finditer(pattern, data.partition(tool.undo)[0]):
        arguments = root.named_descendant_for_byte_range(match.end() - 1, match.end())
        if arguments and arguments.type in ("argument_list", "arguments") and arguments.parent:
            yield match, arguments.parent
        elif arguments and arguments.type == "call":  # It has no brackets.
            yield match, arguments


def _schema(data: bytes, call: Node) -> str | None:
    match = SCHEMA.search(data, call.start_byte, call.end_byte)
    schema = match[1].decode().lower() if match else None
    return None if schema in DEFAULT_SCHEMAS else schema


def _columns(
    source: Source, facts: Facts, tool: Tool, call: Node, table: str, parent: Symbol | None
) -> list[Symbol]:
    columns = []
    for match in re.compile(tool.column).finditer(source.data, call.start_byte, call.end_byte):
        around = call.named_descendant_for_byte_range(*match.span())
        if around and not around.is_extra:
            name = match[match.lastindex or 0].decode()
            span = around.start_byte, around.end_byte
            columns.append(_declare(source, facts, f"{table}.{name}", "field", *span, parent))
            facts.add(Definition(columns[-1].symbol, "column", None, name.lower()))
    return columns


def _declare(
    source: Source, facts: Facts, name: str, kind: str, start: int, end: int, parent: Symbol | None
) -> Symbol:
    return add_symbol(
        source,
        facts,
        name=name,
        short_name=name.rpartition(".")[2],
        kind=kind,
        start=start,
        end=end,
        parent=parent,
        visibility="public",
    )
