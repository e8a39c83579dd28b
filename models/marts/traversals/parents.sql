{{ config(materialized='table_function', parameters=['wanted']) }}

-- Some nodes, such as projects, list what lies elsewhere in the tree, so they are no step in it.
with recursive listings as materialized (
    select id from {{ ref('kb_nodes') }}
    where type in ({{ given_values('listing_kinds') }})
),

models as materialized (
    select edges.dst_id as outer_id, edges.src_id as id
    from {{ ref('kb_edges') }} as edges
    semi join {{ ref('kb_nodes') }} as nodes
        on edges.src_id = nodes.id and nodes.type in ({{ given_values('model_kinds') }})
    where edges.type = 'DEFINED_IN'
),

walk (id, depth) {{ using_key('id') }} as (
    select id, 0 as depth from {{ ref('named') }}(wanted)
    union all
    (
        with tree as (
            select src_id as outer_id, dst_id as id
            from ({{ rows_at(ref('kb_edges'), 'dst_id', 'from walk') }})
            where type = 'CONTAINS' and src_id not in (select listings.id from listings)
            union all
            select * from models
        )

        select distinct tree.outer_id, walk.depth + 1
        from walk
        inner join tree on walk.id = tree.id
        anti join recurring.walk as seen on tree.outer_id = seen.id
    )
),

nodes as materialized (
    {{ rows_at(ref('kb_nodes'), 'id', 'from walk') }}
)

select
    walk.depth,
    {{ answer_columns('nodes') }}
from walk
inner join nodes on walk.id = nodes.id
where walk.depth > 0
order by walk.depth, nodes.path, nodes.name
