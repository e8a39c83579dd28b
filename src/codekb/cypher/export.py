"""Write the nodes and edges for Neo4j's importer, or as GraphML."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection, DuckDBPyRelation
from lxml import etree

from codekb.quoting import identifier

NODES = "from gimbal_nodes"
EDGES = "select * exclude (src_label, dst_label) from gimbal_edges"
SCALARS = {"INTEGER": "int", "BIGINT": "long", "BOOLEAN": "boolean"}
"""The types that both formats have, under the same names."""
NEO4J_TYPES = SCALARS | {
    "DATE": "date",
    "TIMESTAMP": "localdatetime",
    "INTEGER[]": "int[]",
    "VARCHAR[]": "string[]",
}
ARRAY_DELIMITER = 0x1F
GRAPHML = "http://graphml.graphdrawing.org/xmlns"
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
BATCH_ROWS = 10_000


def write_neo4j(graph: DuckDBPyConnection, folder: Path) -> list[Path]:
    """The files are compressed, which also keeps a spreadsheet from running their text."""
    files = [folder / "nodes.csv.gz", folder / "relationships.csv.gz"]
    roles = (
        {"id": "id:ID", "label": ":LABEL"},
        {"src_id": ":START_ID", "dst_id": ":END_ID", "type": ":TYPE"},
    )
    for file, query, headers in zip(files, (NODES, EDGES), roles, strict=True):
        rows, columns = graph.sql(query), []
        for name, type_ in _columns(rows):
            header = headers.get(name) or f"{name}:{NEO4J_TYPES.get(type_, 'string')}"
            value = _as_scalar(name, type_)
            if type_.endswith("[]"):
                value = f"array_to_string({identifier(name)}, chr({ARRAY_DELIMITER}))"
            columns.append(f"{value} as {identifier(header)}")
        rows.select(", ".join(columns)).to_csv(str(file), compression="gzip")
    return files


def write_graphml(graph: DuckDBPyConnection, folder: Path) -> list[Path]:
    file = folder / "graph.graphml"
    parts = {
        "node": (NODES, {"id": "id"}),
        "edge": (EDGES, {"src_id": "source", "dst_id": "target"}),
    }
    with etree.xmlfile(str(file), encoding="utf-8") as xml:
        xml.write_declaration()
        with xml.element("graphml", xmlns=GRAPHML):
            for tag, (query, ends) in parts.items():
                for name, type_ in _columns(graph.sql(query)):
                    if name not in ends:
                        key = {"id": f"{tag}_{name}", "for": tag, "attr.name": name}
                        xml.write(
                            etree.Element("key", key | {"attr.type": SCALARS.get(type_, "string")})
                        )
            with xml.element("graph", edgedefault="directed"):
                for tag, (query, ends) in parts.items():
                    for row in _texts(graph.sql(query)):
                        xml.write(_element(tag, row, ends), pretty_print=True)
    return [file]


def _element(tag: str, row: dict[str, str], ends: dict[str, str]) -> Any:
    element = etree.Element(tag, {attribute: row.pop(name) for name, attribute in ends.items()})
    for name, text in row.items():
        etree.SubElement(element, "data", key=f"{tag}_{name}").text = NOT_IN_XML.sub("\ufffd", text)
    return element


def _texts(rows: DuckDBPyRelation) -> Iterator[dict[str, str]]:
    texts = rows.select(", ".join(f"{_as_scalar(*column)}::varchar" for column in _columns(rows)))
    while batch := texts.fetchmany(BATCH_ROWS):
        for row in batch:
            yield {
                name: text for name, text in zip(rows.columns, row, strict=True) if text is not None
            }


def _columns(rows: DuckDBPyRelation) -> list[tuple[str, str]]:
    return list(zip(rows.columns, map(str, rows.types), strict=True))


def _as_scalar(name: str, type_: str) -> str:
    if type_ == "TIMESTAMP":
        return f"strftime({identifier(name)}, '%Y-%m-%dT%H:%M:%S')"
    return f"to_json({identifier(name)})" if type_.endswith(("]", ")")) else identifier(name)


WRITERS: dict[str, Callable[[DuckDBPyConnection, Path], list[Path]]] = {
    "neo4j": write_neo4j,
    "graphml": write_graphml,
}
