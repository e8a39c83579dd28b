{{ config(materialized='table_function', parameters=['wanted']) }}

with recursive

-- Some nodes, such as projects, list what lies elsewhere in the tree, so they are no step in it.
tree as materialized (
    select edges.src_id, edges.dst_id
    from {{ ref('kb_edges') }} as edges
    inner join {{ ref('kb_nodes') }} as nodes on edges.src_id = nodes.id
    where edges.type = 'CONTAINS' and nodes.type not in ({{ given_values('listing_kinds') }})
    union all
    select edges.dst_id as src_id, edges.src_id as dst_id
    from {{ ref('kb_edges') }} as edges
    inner join {{ ref('kb_nodes') }} as nodes on edges.src_id = nodes.id
    where edges.type = 'DEFINED_IN' and nodes.type in ({{ given_values('model_kinds') }})
),

walk (id, depth) {{ using_key('id') }} as (
    select id, 0 as depth from {{ ref('named') }}(wanted)
    union all
    select distinct tree.src_id, walk.depth + 1
    from walk
    inner join tree on walk.id = tree.dst_id
    anti join recurring.walk as seen on tree.src_id = seen.id
)

select
    walk.depth,
    {{ answer_columns('nodes') }}
from walk
inner join {{ ref('kb_nodes') }} as nodes on walk.id = nodes.id
where walk.depth > 0
order by walk.depth, nodes.path, nodes.name
