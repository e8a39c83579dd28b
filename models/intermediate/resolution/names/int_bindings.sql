{{ config(materialized='table', meta={
    'key': 'name',
    'by_key': all_by('name', ['int_definitions', 'int_submodules']),
    'reach': {'int_path_starts': '
        select name from int_definitions where attached_to_id in (select path_id from changed)
    '},
}) }}

with definitions as (
    select * from {{ ref('int_definitions') }}
),

links as (
    select * from {{ ref('int_module_links') }}
),

-- A shared name goes to the entity around it, which other files and other parts of a partial type
-- see too. A private name stays with the one definition around it.
declared as (
    select distinct
        if(placement = 'shared', parent_entity_id, parent_id) as container_id,
        name,
        entity_id,
        role,
        spaces,
        type_arity,
        is_overloadable,
        preference,
        target_id,
        -- Namespaces span projects, so what lies in one is not visible to all.
        if(parent_role = 'namespace' and placement = 'shared', project_set, null) as project_set
    from definitions
    where placement != 'none' and parent_id is not null
),

-- What is attached to a module, as an exported macro is to its crate, can be imported from there.
attached as (
    select
        starts.start_id as container_id,
        own.name,
        own.entity_id,
        own.role,
        own.spaces,
        own.type_arity,
        own.is_overloadable,
        own.preference
    from definitions as own
    inner join {{ ref('int_path_starts') }} as starts on own.attached_to_id = starts.path_id
    where starts.start_id in (select links.target_id from links) and len(starts.names) = 0
)

select * from declared
union all by name
select * from attached
union all by name
select * from {{ ref('int_star_bindings') }}
union all by name
select * from {{ ref('int_submodules') }}
