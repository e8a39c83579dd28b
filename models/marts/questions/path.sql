{{ config(materialized='table_function', parameters=['wanted_start', 'wanted_end']) }}

with recursive dispatches as materialized (
    select dst_id as src_id, src_id as dst_id, 'dispatch' as via
    from {{ ref('kb_edges') }}
    where type = 'OVERRIDES'
),

ends as materialized (
    select id from {{ ref('with_members') }}(wanted_end)
),

walk (id, trail) {{ using_key('id') }} as (
    select id, [{ 'id': id, 'via': null::varchar }] as trail
    from {{ ref('with_members') }}(wanted_start)
    union all
    (
        with frontier as materialized (
            select * from walk
            where not exists (select 1 from walk as arrived inner join ends on arrived.id = ends.id)
        ),

        edges as (
            select src_id, dst_id, type
            from ({{ rows_at(ref('kb_edges'), 'src_id', 'from frontier') }})
        ),

        links as (
            select src_id, dst_id, lower(type) as via from ({{ as_hash_build_side('edges') }})
            where type in ({{ given_values('dependency_edges') }}, 'IMPORTS', 'DEPENDS_ON')
            union all
            select * from dispatches
        )

        select
            links.dst_id, min(list_append(frontier.trail, { 'id': links.dst_id, 'via': links.via }))
        from frontier
        inner join links on frontier.id = links.src_id
        anti join recurring.walk as seen on links.dst_id = seen.id
        group by links.dst_id
    )
),

shortest as (
    select walk.trail
    from walk
    inner join ends on walk.id = ends.id
    order by len(walk.trail), walk.trail
    limit 1
),

steps as (
    select
        unnest(trail)['id'] as id,
        unnest(trail)['via'] as via,
        generate_subscripts(trail, 1) - 1 as depth
    from shortest
),

nodes as (
    {{ rows_at(ref('kb_nodes'), 'id', 'from steps') }}
)

select
    steps.depth,
    {{ answer_columns('nodes') }},
    steps.via,
    lag({{ answer_name('nodes') }}) over (order by steps.depth) as through,
    lag(nodes.id) over (order by steps.depth) as through_id
from steps
inner join nodes on steps.id = nodes.id
order by steps.depth
