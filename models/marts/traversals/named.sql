{{ config(materialized='table_function', parameters=['wanted']) }}

with matches as materialized (
    select * from {{ ref('name_matches') }}(wanted)
),

best as (
    select id from matches
    where tier = (select min(others.tier) from matches as others)
),

edges as materialized (
    select src_id, dst_id from ({{ rows_at(ref('kb_edges'), 'src_id', 'from best') }})
    where type = 'DECLARES'
),

-- A framework's model, or a member of one, is one thing, in however many classes it is written.
merged as (
    select
        node_id as id,
        model || '.' || name as meaning
    from ({{ given_rows('model_members') }})
    where node_id in (select best.id from best)
    union all
    select
        edges.src_id as id,
        declared.full_name as meaning
    from edges
    inner join {{ ref('kb_nodes') }} as declared on edges.dst_id = declared.id
    where declared.type in ({{ given_values('merged_kinds') }})
)

select
    {{ answer_columns('nodes') }},
    nodes.type,
    nodes.short_name,
    nodes.language,
    nodes.line_end,
    coalesce(
        (
            select min(merged.meaning) from merged
            where merged.id = nodes.id
        ),
        if(nodes.type in ({{ given_values('merged_kinds') }}), nodes.full_name, null),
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
