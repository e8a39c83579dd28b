{{ config(materialized='table_function', parameters=['wanted']) }}

with recursive tree as (
    select
        src_id,
        dst_id,
        coalesce((attrs -> 'order')::integer, 0) as position
    from {{ ref('kb_edges') }}
    where type = 'CONTAINS'
),

walk (id, depth, trail) {{ using_key('id') }} as (
    select id, 0 as depth, [row_number() over (order by repo, path, line)::integer] as trail
    from {{ ref('named') }}(wanted)
    union all
    select tree.dst_id, walk.depth + 1, min(list_append(walk.trail, tree.position))
    from walk
    inner join tree on walk.id = tree.src_id
    anti join recurring.walk as seen on tree.dst_id = seen.id
    group by tree.dst_id, walk.depth
)

select
    walk.depth,
    {{ answer_columns('nodes') }},
    nodes.type,
    nodes.short_name,
    nodes.line_end,
    nodes.attrs ->> 'signature' as signature
from walk
inner join {{ ref('kb_nodes') }} as nodes on walk.id = nodes.id
where walk.depth > 0
order by walk.trail, nodes.type, nodes.name
