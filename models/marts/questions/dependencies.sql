{{ config(materialized='table_function', parameters=['wanted', 'max_depth := 3']) }}

with recursive needs as (
    select src_id, dst_id, lower(type) as via
    from {{ ref('kb_edges') }}
    where type in ({{ given_values('dependency_edges') }}, 'IMPORTS')
),

-- A component depends on components, and not on all that its files do.
components as (
    select id from {{ ref('named') }}(wanted)
    where type in ({{ given_values('component_kinds') }})
),

links as (
    select * from needs
    where not exists (select 1 from components)
    union all
    select src_id, dst_id, 'depends_on' as via
    from {{ ref('kb_edges') }}
    where type = 'DEPENDS_ON'
),

walk (id, depth, via, through_id) {{ using_key('id') }} as (
    select id, 0 as depth, null::varchar as via, null::uuid as through_id
    from {{ ref('with_members') }}(wanted)
    union all
    select links.dst_id, walk.depth + 1, arg_min(links.via, (walk.id, links.via)), min(walk.id)
    from walk
    inner join links on walk.id = links.src_id
    anti join recurring.walk as seen on links.dst_id = seen.id
    where walk.depth < max_depth
    group by links.dst_id, walk.depth
)

select
    walk.depth,
    {{ answer_columns('nodes') }},
    walk.via,
    {{ answer_name('sources') }} as through,
    walk.through_id
from walk
inner join {{ ref('kb_nodes') }} as nodes on walk.id = nodes.id
inner join {{ ref('kb_nodes') }} as sources on walk.through_id = sources.id
order by walk.depth, nodes.repo, nodes.path, nodes.line_start, nodes.name
