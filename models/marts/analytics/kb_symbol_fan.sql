{{ config(materialized='table', meta={
    'key': 'id',
    'by_key': {'kb_nodes': 'id', 'int_symbols_exposed': 'node_id'},
    'reach': {
        'kb_edges': 'select unnest([src_id, dst_id]) from changed',
        'int_names_unaccounted': 'select id from kb_nodes semi join changed using (short_name)',
    },
    'looks_up': ['int_documents_nodes'] + node_tables_with('declared_kinds'),
}) }}

with nodes as (
    select * from {{ ref('kb_nodes') }}
    where type = 'Symbol' and kind != 'comment'
),

edges as not materialized (
    select * from {{ ref('kb_edges') }}
),

sections as (
    select id from {{ ref('int_documents_nodes') }}
    where type = 'Section'
),

-- Recursion is no use of a symbol, and neither is a document that names it.
uses as not materialized (
    select src_id, dst_id from edges
    where
        type in ({{ given_values('dependency_edges') }})
        and src_id != dst_id
        and src_id not in (select sections.id from sections)
),

fan_in as (
    select dst_id as id, count(distinct src_id) as fan_in from uses
    where dst_id in (select nodes.id from nodes)
    group by dst_id
),

fan_out as (
    select src_id as id, count(distinct dst_id) as fan_out from uses
    where src_id in (select nodes.id from nodes)
    group by src_id
),

declared as (
    {%- for model in node_tables_with('declared_kinds') %}
        select id from {{ ref(model) }}
        {%- if not loop.last %} union all{% endif %}
    {%- endfor %}
),

-- These are reached without being named: through a base, or by a framework.
dispatched as (
    select src_id as id from edges
    where
        type = 'OVERRIDES'
        or (type = 'DECLARES' and dst_id in (select declared.id from declared))
),

counted as (
    select
        nodes.id,
        nodes.repo,
        nodes.path,
        nodes.full_name as name,
        nodes.kind,
        coalesce(fan_in.fan_in, 0) as fan_in,
        coalesce(fan_out.fan_out, 0) as fan_out,
        (
            (nodes.attrs ->> 'test') is not null
            or nodes.id in (select dispatched.id from dispatched)
            or nodes.id in (select node_id from {{ ref('int_symbols_exposed') }})
            or nodes.short_name in (select short_name from {{ ref('int_names_unaccounted') }})
            -- What a sparse checkout leaves out may use anything.
            or nodes.repo in (
                select problems.repo from {{ ref('kb_problems') }} as problems
                where starts_with(problems.reason, 'left out by a sparse checkout')
            )
        ) as may_be_entry
    from nodes
    left join fan_in on nodes.id = fan_in.id
    left join fan_out on nodes.id = fan_out.id
)

select
    * exclude (may_be_entry),
    fan_in = 0 and kind in ('function', 'method') and not may_be_entry as may_be_dead,
    may_be_entry
from counted
