{{ config(materialized='table_function', parameters=['removed']) }}

with gone as materialized (
    {{ removed_rows() }}
),

owners as materialized (
    select * from {{ ref('former_owners') }}(removed)
),

ancestors as (
    select * from owners
    where not is_heir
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
    select namesakes.id, namesakes.name, null::varchar as path
    from namesakes
    semi join ancestors on namesakes.holder_id = ancestors.id and namesakes.name = ancestors.name
    union
    select members.node_id, members.name, null::varchar as path
    from ({{ given_rows('model_members') }}) as members
    semi join ancestors on members.class_id = ancestors.id and members.name = ancestors.name
    union
    -- Where a type names no interface, nothing is left to say which ones it implemented.
    select namesakes.id, namesakes.name, null::varchar as path
    from namesakes
    semi join gone on namesakes.name = gone.name and len(gone.owners) > 0
    where
        namesakes.language in ({{ given_values('implicit_interfaces') }})
        and namesakes.holder_kind = 'interface'
    union
    select namesakes.id, namesakes.name, gone.path
    from namesakes
    inner join gone on namesakes.name = gone.name and gone.path is not null
    where namesakes.holder_type = 'File' and len(gone.owners) = 0
    union
    -- A graph from before the change still has the model or the component.
    select nodes.id, gone.name, null::varchar as path
    from {{ ref('kb_nodes') }} as nodes
    inner join gone on nodes.full_name = gone.name
    where
        (
            (gone.kind = 'model' and nodes.type in ({{ given_values('model_kinds') }}))
            or (gone.kind = 'module' and nodes.type in ({{ given_values('component_kinds') }}))
        )
        and gone.family is not null
),

users as (
    select id, name, 'names' as verb from {{ ref('left_unresolved') }}(removed)
    union
    select edges.src_id as id, successors.name, 'may have used' as verb
    from successors
    inner join {{ ref('kb_edges') }} as edges on successors.id = edges.dst_id
    inner join {{ ref('kb_nodes') }} as sources on edges.src_id = sources.id
    inner join {{ ref('kb_nodes') }} as targets on edges.dst_id = targets.id
    where
        edges.type in ({{ given_values('dependency_edges') }}, 'DEPENDS_ON')
        and (
            coalesce(successors.path in (sources.path, targets.path), true)
            -- A file's own definition has always hidden those of the files beside it.
            or (
                {{ parent_path('sources.path') }} = {{ parent_path('successors.path') }}
                and sources.path != targets.path
            )
        )
    union
    -- With no constructor left that fits, creating an object calls its type.
    select edges.src_id as id, gone.name, 'may have used' as verb
    from gone
    inner join owners on gone.name = owners.name and owners.is_heir
    inner join {{ ref('kb_edges') }} as edges on owners.id = edges.dst_id and edges.type = 'CALLS'
    where gone.kind = 'constructor'
    union
    select namesakes.id, namesakes.name, 'overrode' as verb
    from namesakes
    semi join owners on namesakes.holder_id = owners.id and namesakes.name = owners.name
    anti join ancestors on namesakes.holder_id = ancestors.id and namesakes.name = ancestors.name
)

-- Code cannot name what was written in a language of another family.
select users.id, users.verb || ' the removed ' || users.name as via
from users
inner join {{ ref('kb_nodes') }} as nodes on users.id = nodes.id
left join {{ ref('kb_languages') }} as languages
    on nodes.repo = languages.repo and nodes.language = languages.language
semi join gone on users.name = gone.name and coalesce(languages.family = gone.family, true)
