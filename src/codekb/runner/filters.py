"""Find the conditions by which a query filters a table before it does anything else with it."""

import json
from collections import defaultdict

import duckdb
from duckdb import DuckDBPyConnection

from codekb.runner.steps import BLOB_KEY, HAS_FACTS, RAW, WORK, relation
from codekb.selects import Node, nodes_of

SIDES = "left", "right"


def row_filters(database: DuckDBPyConnection, sql: str) -> dict[str, str]:
    """By table: a condition that holds for every row that can affect the query.

    A table has one where each `from` of it stands alone with a `where`, or is joined to facts.
    """
    nodes = list(nodes_of(_parse(database, sql)))
    selects = {id(node["from_table"]): node for node in nodes if node.get("type") == "SELECT_NODE"}
    joins = {id(node[side]): node for node in nodes if _is_on_blobs(node) for side in SIDES}
    conditions: dict[str, list[str | None]] = defaultdict(list)
    for node in nodes:
        if node.get("type") == "BASE_TABLE" and node["catalog_name"] == WORK:
            select, join = selects.get(id(node)), joins.get(id(node))
            condition = _condition(database, select) if select else _facts_of(join)
            conditions[node["table_name"]].append(condition)
    return {
        table: " or ".join(sorted({f"({condition})" for condition in found}))
        for table, found in conditions.items()
        if all(found)
    }


def _is_on_blobs(node: Node) -> bool:
    if node.get("join_type") != "INNER" or (node["condition"] or {}).get("type") != "COMPARE_EQUAL":
        return False
    return all(node["condition"][side].get("column_names", [""])[-1] == BLOB_KEY for side in SIDES)


def _facts_of(join: Node | None) -> str | None:
    """A file matters to such a join only if its content has rows in that raw table."""
    for side in SIDES:
        if join and join[side].get("function", {}).get("function_name") == "read_parquet":
            (segments,) = join[side]["function"]["children"]
            return f"{HAS_FACTS}('{RAW}{segments['children'][0]['value']['value']}')"
    return None


def _condition(database: DuckDBPyConnection, select: Node) -> str | None:
    """The parts of its `where` that need nothing but the table's own row."""
    table, where = select["from_table"], select["where_clause"]
    if not where or table["schema_name"] != "main":
        return None
    kept = []
    for part in where["children"] if where["type"] == "CONJUNCTION_AND" else [where]:
        if any(node.get("class") == "SUBQUERY" for node in nodes_of(part)):
            continue
        for node in nodes_of(part):
            names = node.get("column_names", ())
            if len(names) > 1 and names[0] == (table["alias"] or table["table_name"]):
                del names[0]
        condition = _as_sql(database, part)
        try:
            database.execute(f"select try({condition}) from {relation(table['table_name'])}")
        except duckdb.BinderException:
            continue  # It names a column of the select list, or of an outer query.
        kept.append(condition)
    return " and ".join(kept)


def _parse(database: DuckDBPyConnection, sql: str) -> Node:
    ((tree,),) = database.execute("select json_serialize_sql(?::varchar)", [sql]).fetchall()
    return dict(json.loads(tree))


def _as_sql(database: DuckDBPyConnection, expression: Node) -> str:
    tree = _parse(database, "select 1")
    tree["statements"][0]["node"]["select_list"] = [expression]
    ((sql,),) = database.execute("select json_deserialize_sql(?)", [json.dumps(tree)]).fetchall()
    return str(sql).removeprefix("SELECT ")
