{{ config(materialized='table_function') }}

with recursive imports as materialized (
    select
        edges.src_id,
        edges.dst_id,
        sources.repo,
        sources.path,
        targets.path as imported,
        [targets.repo, targets.path] as target,
        (edges.attrs -> 'lines' ->> 0)::integer as line
    from {{ ref('kb_edges') }} as edges
    inner join {{ ref('kb_nodes') }} as sources on edges.src_id = sources.id
    inner join {{ ref('kb_nodes') }} as targets on edges.dst_id = targets.id
    where
        edges.type = 'IMPORTS'
        and edges.src_id != edges.dst_id
        and sources.type = 'File'
        and targets.type = 'File'
),

-- Numbers in the order of the paths are quick to compare, and settle each tie in one way.
files as materialized (
    select dst_id as id, row_number() over (order by min(target))::integer as number
    from imports
    where dst_id in (select importers.src_id from imports as importers)
    group by dst_id
),

links as materialized (
    select sources.number as source, targets.number as target, imports.* exclude (target)
    from imports
    inner join files as sources on imports.src_id = sources.id
    inner join files as targets on imports.dst_id = targets.id
),

-- A search from each file, by breadth, that stops once it is back there.
walk (origin, number, trail) {{ using_key('origin, number') }} as (
    select source, target, [source] from links
    union all
    select walk.origin, links.target, min(list_append(walk.trail, walk.number))
    from walk
    inner join links on walk.number = links.source
    anti join recurring.walk as seen on walk.origin = seen.origin and links.target = seen.number
    anti join walk as back on walk.origin = back.origin and back.origin = back.number
    group by walk.origin, links.target
),

-- Each file of a cycle may find it, so it is turned to start at its first.
rings as (
    select distinct
        list_slice(trail || trail, start, start + len(trail) - 1) as ring
    from (select *, list_position(trail, list_min(trail)) as start from walk) as trails
    where origin = number
),

steps as (
    select
        cycle,
        len(ring) as size,
        generate_subscripts(ring, 1) as step,
        unnest(ring) as source,
        unnest(list_append(ring[2:], ring[1])) as target
    from (select ring, row_number() over (order by len(ring), ring) as cycle from rings) as numbered
)

select
    steps.cycle, steps.size, steps.step, links.path, links.line, links.imported,
    exists(
        select 1 from {{ ref('kb_nodes') }} as functions
        where
            functions.repo = links.repo and functions.path = links.path
            and functions.kind in ('function', 'method', 'constructor', 'property')
            and links.line between functions.line_start and functions.line_end
    ) as is_in_function,
    links.repo
from steps
inner join links on steps.source = links.source and steps.target = links.target
order by steps.cycle, steps.step
