"""What one state of a file declares, in the form in which two states are compared."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from codekb_extract.api.facts import Facts
from codekb_extract.api.symbols import FILE_NAME, Symbol
from codekb_extract.engine.reading import read_file
from codekb_extract.files.settings import Settings
from codekb_extract.subjects.code import tables as code
from codekb_extract.subjects.odoo import tables as odoo
from codekb_extract.subjects.odoo.records import VIEW_MODELS
from codekb_extract.subjects.text.tables import Text

FOLDER_MODULES = ("__init__", "index", "mod")
"""A file of such a name is imported by the name of its folder."""
RECORD_TAGS = ("record", "menuitem", "asset")
Stretch = tuple[int, int]


class Part(NamedTuple):
    """The file, a symbol, a view or a record."""

    type: str
    kind: str | None
    path: str
    name: str
    short_name: str
    parent: str | None
    """The name of the symbol that holds it."""
    line: int | None
    signature: str | None
    text: bytes
    own_text: bytes
    """Its text, less that of the parts inside it."""


class Removed(NamedTuple):
    """A name by which other files could find something. `left_dangling` in SQL takes these."""

    name: str
    kind: str | None = None
    """A symbol's kind, or `extension`, `module`, `model` or `xml_id`."""
    family: str | None = None
    """The languages whose code can name it, if not all."""
    path: str | None = None
    """The file of a symbol."""
    owners: Sequence[str] = ()
    """The type that has a member, and then its bases and the Odoo models that it inherits."""
    model: str | None = None
    """The Odoo model that has it."""


class Contents(NamedTuple):
    parts: dict[tuple[str, str], Part]
    names: dict[tuple[str, str], Removed]
    """What would be lost with each declaration."""
    family: str | None = None


def read_contents(path: str, content: bytes | None, settings: Settings) -> Contents:
    if content is None:
        return Contents({}, {})
    is_read = len(content) <= settings.max_file_bytes
    # Unmasked, since a changed secret is a change too. Neither texts nor signatures may be shown
    # as they are.
    encoding = settings.encoding_of(path)
    facts = read_file(path, content, encoding, masks=False) if is_read else Facts()
    text = facts.rows[Text][0].content.encode() if facts.rows[Text] else content
    symbols: list[Symbol] = [s for s in facts.rows[Symbol] if s.kind != "comment"]
    views: list[odoo.View] = facts.rows[odoo.View]
    inside: dict[int | None, list[Stretch]] = defaultdict(list)
    for symbol in symbols:
        inside[symbol.parent].append((symbol.text_start, symbol.text_end))
    inside[None] += [(view.text_start, view.text_end) for view in views]
    records = list(_odoo_records(path, text, facts))
    inside[None] += [stretch for _, stretches in records for stretch in stretches]

    def own_text(number: int | None, start: int, end: int) -> bytes:
        pieces = []
        for child_start, child_end in sorted(inside[number]):
            pieces.append(text[start:child_start])
            start = max(start, child_end)
        return b"\n".join(filter(None, map(bytes.strip, [*pieces, text[start:end]])))

    def named(name: str) -> str:
        return name.replace(FILE_NAME, file.stem, 1) if name.startswith(FILE_NAME) else name

    file = PurePosixPath(path)
    own = own_text(None, 0, len(text))
    parts = [Part("File", None, path, file.name, file.name, None, None, None, text, own)]
    for s in symbols:
        parent = None if s.parent is None else named(facts.rows[Symbol][s.parent].name)
        place = path, named(s.name), named(s.short_name), parent, s.line_start
        own = own_text(s.symbol, s.text_start, s.text_end)
        parts.append(
            Part("Symbol", s.kind, *place, s.signature, text[s.text_start : s.text_end], own)
        )
    for view in views:
        place = path, view.xml_id, _local(view.xml_id), None, view.line_start
        own = text[view.text_start : view.text_end]
        parts.append(Part("View", view.view_type, *place, None, own, own))
    parts += [part for part, _ in records]
    family = next((unit.family for unit in facts.rows[code.Unit]), None)
    names = {
        ("Symbol", s.name): name._replace(name=named(name.name), family=family)
        for s, name in _symbol_names(path, symbols, facts)
    }
    names |= {("Odoo", name.name): name for name in _odoo_names(facts)}
    names |= {("Namespace", name): Removed(name, "module", family) for name in _namespaces(symbols)}
    return Contents({(part.type, part.name): part for part in parts}, names, family)


def module_names(path: str) -> list[str]:
    """The names by which a file is imported or linked."""
    file = PurePosixPath(path)
    stem = file.name.partition(".")[0] if file.name.endswith(".d.ts") else file.stem
    if file.suffix in (".po", ".pot"):
        return [file.name]  # Its stem is a language, such as `id` or `it`.
    return [file.name, file.parent.name if stem in FOLDER_MODULES and file.parent.name else stem]


def model_xml_id(model: str) -> str:
    """The id of the record that Odoo makes for a model."""
    return f"model_{model.replace('.', '_')}"


def _symbol_names(
    path: str, symbols: Sequence[Symbol], facts: Facts
) -> Iterator[tuple[Symbol, Removed]]:
    by_number = {symbol.symbol: symbol for symbol in symbols}
    bases = _base_names(facts)
    models: dict[str, str | None] = {}
    for row in facts.rows[odoo.ModelClass]:
        named = list(filter(None, [row.declared_model, *row.inherit]))
        bases[row.short_name] += named
        models[row.short_name] = next(iter(named), None)
    definitions = map(code.Definition._make, facts.rows[code.Definition])
    extensions = {definition.symbol for definition in definitions if definition.is_extension}
    for symbol in symbols:
        parent = by_number.get(symbol.parent) if symbol.parent is not None else None
        if parent and parent.kind in ("function", "method", "constructor"):
            continue  # No other file can name what is local to a function.
        # A Go method stands beside its type, and is named after it.
        owner = parent.short_name if parent else symbol.name.rpartition(".")[0]
        kind = "extension" if symbol.symbol in extensions else symbol.kind
        owners = [owner, *bases[owner]] if owner else []
        yield symbol, Removed(symbol.short_name, kind, None, path, owners, models.get(owner))


def _base_names(facts: Facts) -> dict[str, list[str]]:
    """The last name of each base of each type in the file."""
    paths = {path.path: path.names for path in map(code.Path._make, facts.rows[code.Path])}
    parts = map(code.TypePart._make, facts.rows[code.TypePart])
    heads = {part.type: paths[part.path] for part in parts if not part.place}
    definitions = map(code.Definition._make, facts.rows[code.Definition])
    symbols = {definition.definition: definition.symbol for definition in definitions}
    names: dict[str, list[str]] = defaultdict(list)
    for base in map(code.Base._make, facts.rows[code.Base]):
        if (symbol := symbols[base.definition]) is not None:
            names[facts.rows[Symbol][symbol].short_name] += heads.get(base.type, ())[-1:]
    return names


def _odoo_names(facts: Facts) -> Iterator[Removed]:
    for model in filter(None, (row.declared_model for row in facts.rows[odoo.ModelClass])):
        yield Removed(model, "model", "python")
        yield Removed(model_xml_id(model), "xml_id", "python")
    for row in (*facts.rows[odoo.View], *facts.rows[odoo.Record]):
        if row.xml_id:
            yield Removed(_local(row.xml_id), "xml_id", "python")


def _odoo_records(path: str, text: bytes, facts: Facts) -> Iterator[tuple[Part, list[Stretch]]]:
    """An update to another module's record, and a row of any CSV but rights, stay with the file."""
    by_id: dict[str, list[odoo.Record]] = defaultdict(list)
    for row in facts.rows[odoo.Record]:
        is_part = row.perm_read is not None if row.tag == "row" else row.tag in RECORD_TAGS
        if is_part and row.xml_id and "." not in row.xml_id and row.model not in VIEW_MODELS:
            by_id[row.xml_id].append(row)
    for xml_id, rows in by_id.items():
        stretches = [(row.text_start or 0, row.text_end or 0) for row in rows]
        own = b"\n".join(text[start:end] for start, end in stretches)
        place = path, xml_id, xml_id, None, rows[0].line_start
        yield Part("Record", rows[0].model, *place, None, own, own), stretches


def _namespaces(symbols: Sequence[Symbol]) -> set[str]:
    return {symbol.namespace.rpartition(".")[2] for symbol in symbols if symbol.namespace}


def _local(xml_id: str) -> str:
    return xml_id.partition(".")[2] or xml_id
