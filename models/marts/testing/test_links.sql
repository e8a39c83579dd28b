{{ config(materialized='table_function', parameters=['changed_ids']) }}

with nesting as materialized (
    select
        edges.src_id as outer_id,
        edges.dst_id as inner_id,
        parents.kind in ('function', 'method', 'constructor', 'test', 'hook') as is_local,
        (parents.attrs ->> 'test') is not null as is_test,
        parents.type = 'File' and parents.id in (select unnest(changed_ids::uuid[])) as is_changed
    from {{ ref('kb_edges') }} as edges
    inner join {{ ref('kb_nodes') }} as parents on edges.src_id = parents.id
    where edges.type = 'CONTAINS' and parents.type in ('Symbol', 'File')
),

unread_requests as (
    select distinct routes.id as from_id, requests.node_id as to_id
    from {{ ref('kb_unresolved') }} as requests
    inner join {{ ref('kb_entry_points') }} as routes
        on list_contains(requests.sought_in, routes.name)
    where requests.type in ({{ given_values('wiring_edges') }})
)

-- A function runs those inside it, or hands them to something that does.
select
    inner_id as from_id, outer_id as to_id, 'encloses' as via, 'self' as receiver,
    {{ doubt('none') }} as doubt
from nesting
where is_local
union all by name
-- The statements of a file or of a test's class run before all that is inside it.
select outer_id as from_id, inner_id as to_id, 'contains' as via, {{ doubt('none') }} as doubt
from nesting
where (is_test and is_local is not true) or is_changed
union all by name
select *, 'unseen' as via, {{ doubt('some') }} as doubt from {{ ref('unseen_links') }}()
union all by name
select
    *, 'unseen' as via, {{ doubt('some') }} as doubt,
    'a request or a message fits several handlers' as reason, true as is_hook
from unread_requests
union all by name
select
    edges.dst_id as from_id,
    edges.src_id as to_id,
    'imports' as via,
    {{ doubt('last_resort') }} as doubt,
    files.path || ' runs when it is imported' as reason
from {{ ref('kb_edges') }} as edges
inner join {{ ref('kb_nodes') }} as files on edges.dst_id = files.id
where edges.type = 'IMPORTS'
