{{ config(materialized='table') }}

with definitions as (
    select * from {{ ref('int_definitions') }}
),

links as (
    select * from {{ ref('int_module_links') }}
),

declared as (
    select distinct
        if(own.placement = 'shared', parents.entity_id, parents.definition_id) as container_id,
        own.name,
        own.entity_id,
        own.role,
        own.spaces,
        own.type_arity,
        own.is_overloadable,
        own.preference,
        own.target_id,
        -- Namespaces span projects, so what lies in one is not visible to all.
        if(parents.role = 'namespace' and own.placement = 'shared', own.project_set, null)
            as project_set
    from definitions as own
    inner join definitions as parents on own.parent_id = parents.definition_id
    where own.placement != 'none'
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
),

namespaces as (
    select distinct
        repo,
        family,
        string_split(namespace, '.') as names,
        unnest(generate_series(1, len(string_split(namespace, '.')))) as depth
    from definitions
    where role = 'namespace' and namespace != ''
),

submodules as (
    select module_id as container_id, name, target_id as entity_id, 'module' as role from links
    where module_id is not null and name is not null
    union
    select
        {{ namespace_key(
            'repo', 'family', "coalesce(array_to_string(names[:depth - 1], '.'), '')"
        ) }} as container_id,
        names[depth] as name,
        {{ namespace_key('repo', 'family', "array_to_string(names[:depth], '.')") }} as entity_id,
        'namespace' as role
    from namespaces
)

select * from declared
union all by name
select * from attached
union all by name
select * from {{ ref('int_star_bindings') }}
union all by name
select
    *,
    {{ type_space() }} as spaces,
    0 as type_arity,
    false as is_overloadable,
    -- What a package itself defines hides a submodule of the same name.
    1000 as preference
from submodules
