with owners as (
    select distinct owner_id from {{ ref('int_own_members') }}
),

entities as (
    select * from {{ ref('int_entities') }}
),

star_imports as (
    {{ included_containers(ref('int_paths_resolved'), 'not inclusions.is_base') }}
),

providers as (
    select
        owners.owner_id,
        owners.owner_id as provider_id,
        0 as position,
        -- An outside type that has attached members says nothing of its parameters.
        {{ own_arguments('coalesce(entities.type_arity, 2)') }} as arguments
    from owners
    left join entities on owners.owner_id = entities.entity_id
    union all
    select type_id, ancestor_id, position, arguments from {{ ref('int_ancestors') }}
    union all
    select container_id, included_id, depth, {{ empty_term() }} from star_imports
)

select
    * exclude (arguments),
    list_append(arguments, {{ self_argument() }}) as arguments
from providers
