{{ config(materialized='table_function', parameters=['wanted', 'max_depth := 3']) }}

-- A component depends on components, and not on all that its files do.
with recursive components as materialized (
    select id from {{ ref('named') }}(wanted)
    where type in ({{ given_values('component_kinds') }})
),

walk (id, depth, via, through_id) {{ using_key('id') }} as (
    select id, 0 as depth, null::varchar as via, null::uuid as through_id
    from {{ ref('with_members') }}(wanted)
    union all
    (
        with edges as (
            select src_id, dst_id, type
            from ({{ rows_at(ref('kb_edges'), 'src_id', 'from walk where depth < max_depth') }})
        ),

        links as (
            {{ as_hash_build_side('edges') }}
        )

        select
            links.dst_id,
            walk.depth + 1,
            arg_min(lower(links.type), (walk.id, lower(links.type))),
            min(walk.id)
        from walk
        inner join links on walk.id = links.src_id
        anti join recurring.walk as seen on links.dst_id = seen.id
        where
            links.type = 'DEPENDS_ON'
            or (
                links.type in ({{ given_values('dependency_edges') }}, 'IMPORTS')
                and not exists (select 1 from components)
            )
        group by links.dst_id, walk.depth
    )
),

nodes as materialized (
    {{ rows_at(ref('kb_nodes'), 'id', 'from walk') }}
)

select
    walk.depth,
    {{ answer_columns('nodes') }},
    walk.via,
    {{ answer_name('sources') }} as through,
    walk.through_id
from walk
inner join nodes on walk.id = nodes.id
inner join nodes as sources on walk.through_id = sources.id
order by walk.depth, nodes.repo, nodes.path, nodes.line_start, nodes.name
