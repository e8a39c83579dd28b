"""Turn dbt's `manifest.json` into steps."""

from collections.abc import Iterator, Mapping
from graphlib import TopologicalSorter
from typing import Any

from codekb.quoting import identifier
from codekb.runner.steps import Step

Node = dict[str, Any]


def steps_of(manifest: Mapping[str, Any]) -> dict[str, Step]:
    """By name, each after those that it needs. A seed's SQL is left for the caller to fill."""
    nodes = {
        key: node
        for key, node in manifest["nodes"].items()
        if node["resource_type"] in ("seed", "model", "test")
    }

    def needs(node: Node) -> Iterator[str]:
        for key in filter(nodes.__contains__, node["depends_on"].get("nodes", ())):
            is_inlined = nodes[key]["config"]["materialized"] == "ephemeral"
            yield from needs(nodes[key]) if is_inlined else [nodes[key]["alias"]]

    steps = {
        node["alias"]: step_of(node, sorted(set(needs(node))))
        for _, node in sorted(nodes.items())
        if node["config"]["materialized"] != "ephemeral"
    }
    order = TopologicalSorter({name: step.needs for name, step in steps.items()})
    return {name: steps[name] for name in order.static_order()}


def step_of(node: Node, needs: list[str]) -> Step:
    config, columns = node["config"], node.get("columns", {})
    kind = "python" if node.get("language") == "python" else config["materialized"]
    parameters = config.get("parameters") or ()
    has_contract = config.get("contract", {}).get("enforced")
    return Step(
        name=node["alias"],
        kind="table" if kind in ("seed", "incremental") else kind,
        sql=node.get("compiled_code", "") if kind != "python" else "",
        needs=needs,
        columns={n: c["data_type"] for n, c in columns.items()} if kind == "python" else {},
        constraints=list(_constraints(node)) if has_contract else [],
        meta=config["meta"],
        is_public=node.get("access") == "public",
        description=node["description"].strip(),
        column_descriptions={n: column["description"].strip() for n, column in columns.items()},
        parameters=parameters if isinstance(parameters, str) else ", ".join(parameters),
        verdict=_verdict(config) if kind == "test" else "",
    )


def _constraints(node: Node) -> Iterator[str]:
    for name, column in node["columns"].items():
        for constraint in column["constraints"]:
            if constraint["type"] == "not_null":
                yield f"check ({identifier(name)} is not null)"
            elif constraint["type"] == "check":
                yield f"check ({constraint['expression']})"
            elif constraint["type"] in ("unique", "primary_key"):
                yield f"unique ({identifier(name)})"


def _verdict(config: Mapping[str, Any]) -> str:
    failures = config["fail_calc"]
    fails = f"{failures} {config['error_if']}" if config["severity"].lower() == "error" else "false"
    warns = f"{failures} {config['warn_if']}"
    return f"{failures}, case when {fails} then 'fail' when {warns} then 'warn' else 'pass' end"
