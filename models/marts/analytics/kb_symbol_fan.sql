{{ config(materialized='table') }}

with nodes as (
    select * from {{ ref('kb_nodes') }}
),

edges as (
    select * from {{ ref('kb_edges') }}
),

-- Recursion is no use of a symbol, and neither is a document that names it.
uses as (
    select edges.src_id, edges.dst_id
    from edges
    anti join nodes on edges.src_id = nodes.id and nodes.type = 'Section'
    where
        edges.type in ('CALLS', 'USES', 'REFERENCES', 'EXTENDS', 'IMPLEMENTS')
        and edges.src_id != edges.dst_id
    group by edges.src_id, edges.dst_id
),

fan_in as (
    select dst_id as id, count(*) as fan_in from uses
    group by dst_id
),

fan_out as (
    select src_id as id, count(*) as fan_out from uses
    group by src_id
),

-- These are reached without being named: through a base, or by Odoo.
dispatched as (
    select edges.src_id as id
    from edges
    inner join nodes on edges.dst_id = nodes.id
    where edges.type = 'OVERRIDES' or (edges.type = 'DECLARES' and nodes.type != 'Symbol')
)

select
    nodes.id,
    nodes.repo,
    nodes.path,
    nodes.full_name as name,
    nodes.kind,
    coalesce(fan_in.fan_in, 0) as fan_in,
    coalesce(fan_out.fan_out, 0) as fan_out,
    (
        fan_in.id is null
        and nodes.kind in ('function', 'method')
        and (nodes.attrs ->> 'test') is null
        and nodes.id not in (select dispatched.id from dispatched)
        and nodes.id not in (select node_id from {{ ref('int_symbols_exposed') }})
        and nodes.short_name not in (select short_name from {{ ref('int_names_unaccounted') }})
    ) as may_be_dead
from nodes
left join fan_in on nodes.id = fan_in.id
left join fan_out on nodes.id = fan_out.id
where nodes.type = 'Symbol' and nodes.kind != 'comment'
