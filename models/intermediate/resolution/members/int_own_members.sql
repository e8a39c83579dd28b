{{ config(materialized='table', meta={
    'key': 'name',
    'by_key': all_by('name', ['int_bindings', 'int_definitions']),
    'reach': {
        'int_entities': 'select name from int_own_members semi join changed using (entity_id)',
        'int_paths_resolved': '
            select name from int_definitions
            where target_id in (select path_id from changed)
                or attached_to_id in (select path_id from changed)
        ',
    },
    'looks_up': ['int_entities'],
}) }}

with bindings as (
    select * from {{ ref('int_bindings') }}
),

paths as (
    select * from {{ ref('int_paths_resolved') }}
),

definitions as (
    select * from {{ ref('int_definitions') }}
),

entities as (
    select * from {{ ref('int_entities') }}
),

-- An imported name is a member of its module, and means what the import leads to.
declared as (
    select
        bindings.container_id as owner_id,
        bindings.name,
        if(bindings.role = 'alias', paths.entity_id, bindings.entity_id) as entity_id,
        bindings.preference,
        false as is_extension
    from bindings
    left join paths on bindings.target_id = paths.path_id
),

-- A member that is declared outside its type: an extension method, or a method with a receiver.
attached as (
    select
        paths.entity_id as owner_id,
        definitions.name,
        if(definitions.role = 'alias', targets.entity_id, definitions.entity_id) as entity_id,
        definitions.preference,
        definitions.is_extension
    from definitions
    inner join paths on definitions.attached_to_id = paths.path_id
    left join paths as targets on definitions.target_id = targets.path_id
    where definitions.role != 'block'
),

members as (
    select *, false as is_attached from declared
    union
    select *, true as is_attached from attached
)

select
    members.*,
    -- A module, a namespace or a library type with no stub has no entity, and counts as a type.
    coalesce(entities.role, 'type') as role,
    coalesce(entities.spaces, {{ all_spaces() }}) as spaces,
    coalesce(entities.is_overloadable, false) as is_overloadable,
    coalesce(entities.role = 'value' and entities.declared is not null, false) as is_typed_value,
    -- An attribute that only `self.name = value` creates.
    coalesce(
        entities.role = 'value' and entities.declared is null and not entities.is_symbol, false
    ) as is_only_assigned
from members
left join entities on members.entity_id = entities.entity_id
where members.entity_id is not null
