{{ config(materialized='table_function', parameters=['changed_ids']) }}

with recursive links as materialized (
    select dst_id as from_id, src_id as to_id from {{ ref('kb_edges') }}
    where type in ({{ given_values('dependency_edges') }}, 'DECLARES')
    union all
    select src_id as from_id, dst_id as to_id from {{ ref('kb_edges') }}
    where type = 'OVERRIDES'
),

walk (changed_id, id, depth) {{ using_key('changed_id, id') }} as (
    select distinct id as changed_id, id, 0 as depth from unnest(changed_ids::uuid[]) as given (id)
    union all
    select distinct walk.changed_id, links.to_id, walk.depth + 1
    from walk
    inner join links on walk.id = links.from_id
    anti join recurring.walk as seen on walk.changed_id = seen.changed_id and links.to_id = seen.id
)

select
    walk.changed_id,
    walk.id,
    walk.depth,
    if(walk.depth = 0, 'changed', 'reaches ' || changed.name) as reason
from walk
inner join {{ ref('kb_nodes') }} as changed on walk.changed_id = changed.id
