{{ config(materialized='table_function', parameters=['wanted']) }}

with matches as materialized (
    select * from {{ ref('name_matches') }}(wanted)
),

best as (
    select id from matches
    where tier = (select min(others.tier) from matches as others)
),

-- An Odoo model, field or method is one thing, in however many classes it is written.
odoo_meanings as (
    select
        node_id as id,
        model || '.' || name as meaning
    from {{ ref('odoo_members') }}
    where node_id in (select best.id from best)
    union all
    select
        edges.src_id as id,
        declared.full_name as meaning
    from {{ ref('kb_edges') }} as edges
    inner join {{ ref('kb_nodes') }} as declared on edges.dst_id = declared.id
    where
        edges.type = 'DECLARES'
        and declared.type in ('Model', 'Field')
        and edges.src_id in (select best.id from best)
)

select
    {{ answer_columns('nodes') }},
    nodes.type,
    nodes.short_name,
    nodes.language,
    nodes.line_end,
    coalesce(
        (
            select min(odoo_meanings.meaning) from odoo_meanings
            where odoo_meanings.id = nodes.id
        ),
        if(nodes.type in ('Model', 'Field'), nodes.full_name, null),
        parts.type_id::varchar,
        -- An overload's stub, or a property's setter, differs by an ordinal alone.
        if(
            nodes.type = 'Symbol',
            concat_ws(' ', nodes.repo, nodes.path, regexp_replace(nodes.name, '#[0-9]+$', '')),
            nodes.id::varchar
        )
    ) as meaning
from best
inner join {{ ref('kb_nodes') }} as nodes on best.id = nodes.id
left join {{ ref('kb_partial_types') }} as parts on nodes.id = parts.part_id
order by nodes.repo, nodes.path, nodes.line_start, nodes.name
{{ limit_or_error('exists (from matches)', "'nothing is named ' || wanted") }}
