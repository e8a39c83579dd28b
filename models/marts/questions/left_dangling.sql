{{ config(materialized='table_function', parameters=['removed']) }}

with recursive gone as materialized (
    select unnest(from_json(
        removed, '[{"name": "text", "is_module": "bool", "folder": "text", "owners": ["text"]}]'
    ), max_depth := 2)
),

-- The types that had a removed member or were their bases, and the bases of those in turn.
owners (name, id) as (
    select wanted.name, nodes.id
    from (select name, unnest(owners) as owner from gone) as wanted
    inner join {{ ref('kb_nodes') }} as nodes
        on wanted.owner = if(nodes.type = 'Model', nodes.full_name, nodes.short_name)
    where nodes.type in ('Symbol', 'Model')
    union
    select owners.name, edges.dst_id
    from owners
    inner join {{ ref('kb_edges') }} as edges on owners.id = edges.src_id
    where edges.type in ('EXTENDS', 'IMPLEMENTS', 'INHERITS_FROM')
),

subtypes (name, id) as (
    select owners.name, owners.id
    from owners
    inner join {{ ref('kb_nodes') }} as nodes on owners.id = nodes.id
    semi join gone on owners.name = gone.name and nodes.short_name = gone.owners[1]
    union
    select subtypes.name, edges.src_id
    from subtypes
    inner join {{ ref('kb_edges') }} as edges on subtypes.id = edges.dst_id
    where edges.type in ('EXTENDS', 'IMPLEMENTS')
),

namesakes as materialized (
    select
        nodes.id, nodes.short_name as name, nodes.language,
        holders.id as holder_id, holders.type as holder_type, holders.kind as holder_kind
    from {{ ref('kb_nodes') }} as nodes
    inner join {{ ref('kb_edges') }} as edges on nodes.id = edges.dst_id and edges.type = 'CONTAINS'
    inner join {{ ref('kb_nodes') }} as holders on edges.src_id = holders.id
    where nodes.type = 'Symbol' and nodes.short_name in (select gone.name from gone)
),

-- What was bound to the removed one can now be bound to another, with no error to show for it.
successors as (
    select namesakes.id, namesakes.name, null::varchar as folder
    from namesakes
    semi join owners on namesakes.holder_id = owners.id and namesakes.name = owners.name
    union
    select members.node_id, members.name, null::varchar as folder
    from {{ ref('odoo_members') }} as members
    semi join owners on members.class_id = owners.id and members.name = owners.name
    union
    -- A Go type names no interface, so nothing is left to say which ones it implemented.
    select namesakes.id, namesakes.name, null::varchar as folder
    from namesakes
    semi join gone on namesakes.name = gone.name and len(gone.owners) > 0
    where namesakes.language = 'go' and namesakes.holder_kind = 'interface'
    union
    select namesakes.id, namesakes.name, gone.folder
    from namesakes
    inner join gone on namesakes.name = gone.name and gone.folder is not null
    where namesakes.holder_type = 'File'
)

select unresolved.node_id as id, 'names the removed ' || gone.name as via
from {{ ref('kb_unresolved') }} as unresolved
inner join gone on unresolved.failed_at = gone.name
union
select unresolved.node_id as id, 'names the removed ' || gone.name as via
from {{ ref('kb_unresolved') }} as unresolved
inner join gone on unresolved.name = gone.name
where unresolved.reason != 'external' and not gone.is_module
union
select edges.src_id as id, 'may have used the removed ' || successors.name as via
from successors
inner join {{ ref('kb_edges') }} as edges on successors.id = edges.dst_id
inner join {{ ref('kb_nodes') }} as users on edges.src_id = users.id
where
    edges.type in ('CALLS', 'USES', 'REFERENCES', 'EXTENDS', 'IMPLEMENTS')
    and coalesce({{ parent_path('users.path') }} = successors.folder, true)
union
select namesakes.id, 'overrode the removed ' || namesakes.name as via
from namesakes
semi join subtypes on namesakes.holder_id = subtypes.id and namesakes.name = subtypes.name
anti join owners on namesakes.holder_id = owners.id and namesakes.name = owners.name
