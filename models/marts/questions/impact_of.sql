{{ config(materialized='table_function', parameters=[
    'changed_ids', 'max_depth := null', "removed := '[]'"
]) }}

with recursive declarations as (
    select edges.src_id, edges.dst_id
    from {{ ref('kb_edges') }} as edges
    inner join {{ ref('kb_nodes') }} as nodes on edges.dst_id = nodes.id
    where edges.type = 'DECLARES' and nodes.type in ({{ given_values('declared_kinds') }})
),

-- From what changed to what depends on it.
links as materialized (
    select dst_id as from_id, src_id as to_id, lower(type) as via
    from {{ ref('kb_edges') }}
    where type in ({{ given_values('dependency_edges') }}, 'OVERRIDES', 'DEPENDS_ON')
    union all
    -- A file's importers feel a change of the whole file, and not each one inside it.
    select dst_id as from_id, src_id as to_id, 'imports' as via
    from {{ ref('kb_edges') }}
    where type = 'IMPORTS' and dst_id in (select unnest(changed_ids::uuid[]))
    union all
    -- A call that binds to the overridden method can land in the override.
    select src_id as from_id, dst_id as to_id, 'dispatch' as via
    from {{ ref('kb_edges') }}
    where type = 'OVERRIDES'
    union all
    select src_id as from_id, dst_id as to_id, 'declares' as via from declarations
    union all
    select dst_id as from_id, src_id as to_id, 'declares' as via from declarations
),

changed as (
    select id, short_name from {{ ref('kb_nodes') }}
    where id in (select unnest(changed_ids::uuid[]))
),

-- A change can also hide a name, or stop exporting it, and then no edge is left to follow.
broken as (
    select node_id as id, 'no longer finds ' || failed_at as via
    from {{ ref('kb_unresolved') }}
    where
        (
            failed_at in (select changed.short_name from changed)
            -- A link can lead to a heading that its document has lost.
            and (reason = 'missing' or contains(name, '#'))
        )
        or (
            (reason = 'missing' or (reason = 'unknown' and failed_at = name and sought_in is null))
            and (repo, path) in (
                select (importers.repo, importers.path)
                from links
                inner join {{ ref('kb_nodes') }} as importers on links.to_id = importers.id
                where links.via = 'imports'
            )
        )
),

starts as (
    select id, 0 as depth, 'changed' as via from changed
    union all
    select id, 1 as depth, via from {{ ref('left_dangling') }}(removed)
    union all
    select id, 1 as depth, via from broken
),

-- What is reached by dispatch has not changed itself, so only its callers lie beyond it.
walk (id, by_dispatch, depth, via, through_id) {{ using_key('id, by_dispatch') }} as (
    select
        id, false as by_dispatch, min(depth), arg_min(via, (depth, via)), null::uuid as through_id
    from starts
    group by id
    union all
    select
        links.to_id,
        links.via = 'dispatch',
        min(walk.depth + (links.via not in ('declares', 'dispatch'))::integer),
        arg_min(
            if(
                walk.by_dispatch and links.via != 'dispatch', links.via || ' by dispatch', links.via
            ),
            (walk.depth, walk.by_dispatch, walk.id, links.via)
        ),
        arg_min(walk.id, (walk.depth, walk.by_dispatch, walk.id))
    from walk
    inner join links on walk.id = links.from_id
    anti join recurring.walk as seen
        on links.to_id = seen.id and (links.via = 'dispatch') = seen.by_dispatch
    where
        (max_depth is null or walk.depth < max_depth or links.via = 'declares')
        and (
            not walk.by_dispatch
            or upper(links.via) in (
                'CALLS', 'REFERENCES', 'DISPATCH', {{ given_values('wiring_edges') }}
            )
        )
    group by links.to_id, links.via = 'dispatch'
)

select
    walk.depth,
    {{ answer_columns('nodes') }},
    coalesce((nodes.attrs -> 'test')::boolean, false) as is_test,
    walk.via,
    {{ answer_name('causes') }} as through,
    causes.id as through_id
from walk
inner join {{ ref('kb_nodes') }} as nodes on walk.id = nodes.id
left join walk as twins on walk.through_id = twins.id and twins.via = 'declares'
left join {{ ref('kb_nodes') }} as causes on coalesce(twins.through_id, walk.through_id) = causes.id
-- A field and the attribute that declares it are one thing, listed as it was reached.
where walk.depth > 0 and not walk.by_dispatch and walk.via != 'declares'
order by walk.depth, is_test, nodes.repo, nodes.path, nodes.line_start, nodes.name
