with entities as (
    select * from {{ ref('int_entities') }}
),

members as (
    select owner_id, name, entity_id, position, is_extension, spaces, arguments
    from {{ ref('int_members') }}
    union all
    -- What a path leads to is its own member, under the empty name.
    select distinct entity_id, '', entity_id, 0, false, {{ all_spaces() }}, {{ empty_term() }}
    from {{ ref('int_paths_resolved') }}
)

select
    members.owner_id,
    members.name,
    members.spaces,
    members.entity_id as target_id,
    members.position,
    members.is_extension,
    case
        when entities.role = 'value' then {{ substitute('entities.declared', 'members.arguments') }}
        -- A method takes along what its receiver gave the type's parameters, for the call to use.
        when entities.role in ('function', 'constructor')
            then list_prepend({{ term_part("''", 'members.entity_id') }}, members.arguments)
        else [{{ term_part("''", 'members.entity_id') }}]
    end as result,
    if(entities.role = 'value', entities.value_id, null) as value_id,
    if(entities.role = 'value' and entities.value_id is not null, members.arguments, null) as arguments
from members
left join entities on members.entity_id = entities.entity_id
