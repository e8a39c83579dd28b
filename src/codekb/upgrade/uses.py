"""What the editable addons use or override, and what has become of it in another graph."""

import csv
import difflib
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from codekb.project import project_dir
from codekb.query.base import Queries

# A Field or a Model is declared by a Symbol, and code refers to either. Both have one `key`.
TARGETS = """
    select
        nodes.id,
        nodes.module,
        case
            when members.model is not null then members.kind
            when nodes.type = 'Symbol' then nodes.kind
            else lower(nodes.type)
        end as kind,
        members.model,
        case
            when members.model is not null then members.name
            when nodes.type in ('View', 'Record') then nodes.name
            when nodes.type = 'Model' then nodes.full_name
            when nodes.type = 'File'
                then nodes.module || split_part('/' || nodes.path, '/' || nodes.module, -1)
            else coalesce(nodes.module || '.', '') || nodes.name
        end as name,
        coalesce(
            nullif(concat_ws(' to ', merged.attrs ->> 'type', merged.attrs ->> 'comodel'), ''),
            nodes.attrs ->> 'signature'
        ) as shape,
        nodes.attrs ->> 'hash' as hash
    from kb_nodes as nodes
    left join (
        select node_id as id, * from odoo_members
        union all
        select edges.src_id, members.* from odoo_members as members
        inner join kb_edges as edges on members.node_id = edges.dst_id and edges.type = 'DECLARES'
    ) as members on nodes.id = members.id
    left join kb_nodes as merged on members.node_id = merged.id and merged.type = 'Field'
    where nodes.type in ('Symbol', 'Field', 'Model', 'View', 'Record', 'Controller', 'File')
"""
USES = f"""
    with targets as ({TARGETS})
    select
        sources.module,
        sources.path,
        sources.name,
        unnest(coalesce((edges.attrs -> 'lines')::integer[], [sources.line_start])) as line,
        case
            when edges.type = 'OVERRIDES' then 'overrides'
            when edges.type = 'CALLS' then 'calls'
            when edges.type in ('EXTENDS', 'INHERITS_FROM') then 'extends'
            when (edges.attrs ->> 'roles') = '["replaces"]' then 'overwrites'
            else 'uses'
        end as verb,
        targets.* exclude (id)
    from kb_edges as edges
    inner join kb_nodes as sources on edges.src_id = sources.id
    inner join targets on edges.dst_id = targets.id
    where
        list_contains($addons, sources.module)
        and sources.repo = coalesce($repo, sources.repo)
        and edges.type in (
            'OVERRIDES', 'CALLS', 'EXTENDS', 'INHERITS_FROM', 'USES', 'REFERENCES', 'IMPORTS'
        )
    order by all
"""
MEMBERS = """
    select distinct classes.model, members.kind, members.name from odoo_classes as classes
    inner join odoo_members as members on classes.node_id = members.class_id
    where list_contains(?, classes.model)
"""
PARAMETER = re.compile(r"(?:^|,)\s*(\*{0,2}\w+)")
NESTED = re.compile(r"""'[^']*'|"[^"]*"|[(\[{][^()\[\]{}'"]*[)\]}]""")


class Target(NamedTuple):
    module: str | None
    kind: str
    model: str | None
    name: str
    shape: str | None
    """A field's type, or a function's signature."""
    hash: str | None

    @property
    def short_name(self) -> str:
        return self.name.rpartition(".")[2] if self.kind in ("field", "method") else self.name

    def __str__(self) -> str:
        return f"the {self.kind} `{'.'.join(filter(None, [self.model, self.name]))}`"


class Use(NamedTuple):
    addon: str
    path: str
    source: str
    line: int | None
    verb: str
    target: Target

    @property
    def key(self) -> tuple[str, ...]:
        """What it keeps in another graph, even if the member has moved to a mixin."""
        return self.addon, self.source, self.verb, self.target.name


class Difference(NamedTuple):
    use: Use
    rule: str
    message: str


def differences(old: Queries, new: Queries, repo: str, addons: list[str]) -> Iterator[Difference]:
    """`repo` is the repository of the new graph that has the addons."""
    kept = {use.key: use.target for use in _uses(new, addons, repo)}
    uses = [use for use in _uses(old, addons, None) if use.target.module not in addons]
    supplied = _framework_members()
    lost = [use for use in uses if use.key not in kept and use.target.short_name not in supplied]
    for use in uses:
        if use.key in kept and (change := _change(use, kept[use.key])):
            yield Difference(use, "changed", f"This {use.verb} {use.target}, {change}.")

    models = sorted({use.target.model for use in lost if use.target.model})
    before, after = _members(old, models), _members(new, models, without=addons)
    query = f"select distinct module, name from ({TARGETS}) where model is null"
    rows = new.sql(query).rows
    modules, names = {module for module, _ in rows if module}, {name for _, name in rows}
    has_framework = bool(new.sql("from kb_nodes where path like '%odoo/release.py' limit 1"))
    for use in lost:
        target, place = use.target, (use.target.model, use.target.kind)
        # A lost link alone proves nothing: the cause may be another name on the way.
        is_gone = target.name not in (after[place] if target.model else names)
        if is_gone and (target.module in modules if target.module else has_framework):
            added = sorted(after[place] - before[place])
            close = difflib.get_close_matches(target.name, added, 1, 0.75)
            hint = f" It may have been renamed to `{close[0]}`." if close else ""
            yield Difference(use, "removed", f"This {use.verb} {target}, which is gone.{hint}")


def _framework_members() -> set[str]:
    """Every model has these, even where no class declares them any more."""
    with open(project_dir() / "seeds" / "odoo_framework_names.csv", encoding="utf-8") as seed:
        rows = [row for row in csv.DictReader(seed) if row["kind"] == "member"]
    return {name for row in rows if not row["dropped_in"] for name in row["names"].split()}


def _uses(graph: Queries, addons: list[str], repo: str | None) -> list[Use]:
    rows = graph.sql(USES, {"addons": addons, "repo": repo})
    return [Use._make((*row[:5], Target(*row[5:]))) for row in rows]


def _members(
    graph: Queries, models: list[str], without: Collection[str] = ()
) -> dict[tuple[str | None, str], set[str]]:
    names = defaultdict(set)
    query = f"{MEMBERS} and not list_contains(?::text[], classes.module)"
    for model, kind, name in graph.sql(query, [models, list(without)]):
        names[model, kind].add(name)
    return names


def _change(use: Use, now: Target) -> str | None:
    was = use.target
    if use.verb == "overwrites":
        return "which has changed" if was.hash != now.hash else None
    if not was.shape or not now.shape or was.model != now.model:
        return None
    if was.kind == "field":
        # A class that declares a field again need not repeat its comodel.
        is_same = was.shape.startswith(now.shape) or now.shape.startswith(f"{was.shape} to")
        return None if is_same else f"whose type was {was.shape} and is now {now.shape}"
    old, new = parameters(was.shape), parameters(now.shape)
    is_fit = old == new if use.verb == "overrides" else old == new[: len(old)]
    if is_fit or was.kind not in ("method", "function") or use.verb not in ("overrides", "calls"):
        return None
    return f"whose parameters were ({', '.join(old)}) and are now ({', '.join(new)})"


def parameters(signature: str) -> list[str]:
    """Their names. Annotations and defaults may have commas and brackets of their own."""
    text = signature.partition("(")[2]
    while (flat := NESTED.sub("", text)) != text:
        text = flat
    return PARAMETER.findall(text.partition(")")[0])
