"""Turn the manifest of a user's project into steps, and refuse what could not be run safely."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import duckdb
from dbt.adapters.duckdb import DuckDBAdapter
from dbt_common.clients import agate_helper

from codekb.errors import InputError
from codekb.quoting import exact_file, identifier, literal
from codekb.runner.manifest import Node, steps_of
from codekb.runner.steps import WORK, Step, column_list, relation
from codekb.selects import check_table_functions, parse_select

MATERIALIZATIONS = ("table", "view", "ephemeral", "incremental", "table_function", "seed", "test")
PARAMETER = r"\s*\w+(\s+\w+(\[\])?)?(\s*:=\s*([\w.-]+|'[^']*'))?\s*"
NULLS = ("", "null", "NULL", "Null")
"""How a seed spells null, for dbt-duckdb."""


def own_steps(manifest: Mapping[str, Any], taken: Mapping[str, str]) -> list[Step]:
    """`taken` has the kind of each of codekb's steps. Their SQL names its models as `main.NAME`."""
    everything = [*manifest["nodes"].values(), *manifest.get("functions", {}).values()]
    theirs = [node for node in everything if node["package_name"] == "codekb"]
    own = [n for n in everything if n not in theirs and n["resource_type"] != "analysis"]
    names = {node["relation_name"]: f"main.{identifier(node['name'])}" for node in theirs}
    nodes: dict[str, Node] = {}
    for node in own:
        with _blamed(node):
            _check_node(node)
            if node["resource_type"] == "test":
                node["alias"] = node["unique_id"]  # Tests can share a name.
            elif node["config"]["materialized"] != "ephemeral":
                if node["alias"].lower() in (*taken, *(other.lower() for other in nodes)):
                    raise InputError(f"another model is called {node['alias']} too")
                names[node["relation_name"]] = relation(node["alias"])
        nodes[node["alias"]] = node

    steps = []
    for step in steps_of({"nodes": {node["unique_id"]: node for node in own}}).values():
        node = nodes[step.name]
        with _blamed(node):
            step.sql = _seed_query(node) if node["resource_type"] == "seed" else step.sql
            step.sql = re.sub(r'"\w+"\."[^"]+"\."\w+"', lambda m: names.get(m[0], m[0]), step.sql)
        if step.kind == "test":
            limit = node["config"].get("limit")
            step.sql = step.sql if limit is None else f"from ({step.sql}\n) limit {limit}"
            step.name = node["name"]
        steps += [step, *_contract_tests(node)]
        nodes |= {made.name: node for made in steps if made.name not in nodes}
    kinds = {node["name"]: taken[node["name"]] for node in theirs}
    with duckdb.connect() as parser:
        for step in steps:
            with _blamed(nodes[step.name]):
                _check_step(parser, step, steps, kinds)
    return steps


@contextmanager
def _blamed(node: Node) -> Iterator[None]:
    try:
        yield
    except (InputError, duckdb.Error, ValueError, RecursionError) as error:
        raise InputError(f"{node['original_file_path']}: {error}") from None


def _check_node(node: Node) -> None:
    config, kind = node["config"], node["resource_type"]
    unsupported = {
        "hooks": kind == "operation" or config.get("pre-hook") or config.get("post-hook"),
        f"{kind}s": kind not in ("model", "seed", "test"),
        "Python models": node.get("language") == "python",
        f"the materialization {config['materialized']}": config["materialized"]
        not in MATERIALIZATIONS,
        "sql_header": config.get("sql_header"),
        "run_started_at, which would stay as it was compiled": "run_started_at" in node["raw_code"],
    }
    for what, is_used in unsupported.items():
        if is_used:
            raise InputError(f"only dbt itself can run {what}")
    if kind != "test" and not re.fullmatch(r"\w+", node["alias"]):
        raise InputError("a model's name may hold only letters, digits and underscores")


def _check_step(
    parser: duckdb.DuckDBPyConnection, step: Step, steps: list[Step], theirs: Mapping[str, str]
) -> None:
    """A public view or function also runs later, in the unlocked database of whoever reads it."""
    kinds = {**theirs, **{other.name.lower(): other.kind for other in steps}}
    nodes = parse_select(parser, step.sql)
    if step.kind == "test":
        nodes += parse_select(parser, f"select {step.verdict} from ({step.sql}\n)")
    check_table_functions(nodes, [name for name in kinds if kinds[name] == "table_function"])
    for node in nodes:
        if node.get("type") == "BASE_TABLE":
            parts = filter(None, (node[f"{p}_name"] for p in ("catalog", "schema", "table")))
            name = ".".join(parts).lower()
            # DuckDB takes any other name with a dot for that of a file.
            if "." in name and name.removeprefix(f"{WORK}.").removeprefix("main.") not in kinds:
                raise InputError(f"{name} is not a model, and a project can read nothing else")
    if step.kind == "table_function":
        _check_function(parser, step, nodes, steps)


def _check_function(
    parser: duckdb.DuckDBPyConnection, step: Step, nodes: list[Node], steps: list[Step]
) -> None:
    """DuckDB does not bind one until it is called, and would then fetch what it lacks."""
    built_in = {
        name for (name,) in parser.sql("select function_name from duckdb_functions()").fetchall()
    }
    if step.name.lower() in built_in:
        raise InputError(f"DuckDB has a function called {step.name}")
    if not re.fullmatch(f"({PARAMETER}(,{PARAMETER})*)?", step.parameters):
        raise InputError("a parameter must be a name, with at most a type and a literal default")
    tables = {id(node["function"]) for node in nodes if node.get("type") == "TABLE_FUNCTION"}
    calls = (n for n in nodes if n.get("class") == "FUNCTION" and id(n) not in tables)
    if unknown := {call["function_name"].lower() for call in calls} - built_in:
        raise InputError(f"DuckDB has no function called {min(unknown)}")
    private = [s.name for s in steps if s.name in step.needs and not s.is_public]
    if step.is_public and private:
        raise InputError(f"a public table function cannot read {private[0]}, which is not public")


def _seed_query(node: Node) -> str:
    """Its rows, with the types that `dbt seed` gives them."""
    file = Path(node["root_path"], node["original_file_path"])
    given, delimiter = node["config"]["column_types"], node["config"]["delimiter"]
    table = agate_helper.from_csv(str(file), text_columns=given, delimiter=delimiter)
    types = {
        name: given.get(name) or DuckDBAdapter.convert_agate_type(table, number)
        for number, name in enumerate(table.column_names)
    }
    with duckdb.connect() as reader:
        rows = reader.sql(f"""
            from read_csv(
                {exact_file(file)}, header = true, all_varchar = true,
                delim = {literal(delimiter)}, nullstr = {literal(NULLS)}
            )
        """).fetchall()
    cells = f"select unnest({literal(json.dumps(rows))}::json::text[][]) as cells"
    columns = (
        f"cells[{number}]::{type_} as {identifier(name)}"
        for number, (name, type_) in enumerate(types.items(), 1)
    )
    return f"select {', '.join(columns)} from ({cells})"


def _contract_tests(node: Node) -> Iterator[Step]:
    """A model's contract as data tests, which show the rows that break it."""
    if not node["config"].get("contract", {}).get("enforced") or not node["relation_name"]:
        return
    table, columns = relation(node["alias"]), node["columns"]
    verdict = "count(*), if(count(*) > 0, 'fail', 'pass')"
    test = Step(f"the contract of {node['name']}", "test", "", verdict=verdict)
    declared = ", ".join(f"null::{c['data_type']} as {identifier(n)}" for n, c in columns.items())
    sides = " union all ".join(
        f"select lower(column_name) as name, column_type as type, '{side}' as only_in "
        f"from (describe {query})"
        for side, query in (("contract", f"select {declared}"), ("model", f"from {table}"))
    )
    yield replace(test, sql=f"from ({sides}) qualify count(*) over (partition by name, type) = 1")
    constraints = [c | {"columns": [n]} for n in columns for c in columns[n]["constraints"]]
    for constraint in (*constraints, *node["constraints"]):
        kind, names = constraint["type"], constraint["columns"]
        has_null = " or ".join(f"{identifier(name)} is null" for name in names)
        repeats = f"count(*) over (partition by {column_list(names)}) > 1"
        offends = {
            "not_null": f"where {has_null}",
            "check": f"where not ({constraint['expression']})",
            "unique": f"where not ({has_null}) qualify {repeats}",
            "primary_key": f"qualify {has_null} or {repeats}",
        }
        if kind not in offends:
            path = node["original_file_path"]
            raise InputError(f"{path}: only dbt itself can run a {kind} constraint")
        yield replace(test, name=f"{test.name} ({kind})", sql=f"from {table} {offends[kind]}")
