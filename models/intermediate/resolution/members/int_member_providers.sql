{{ config(materialized='table') }}

with owners as (
    select owner_id, bool_or(is_attached) as has_attached from {{ ref('int_own_members') }}
    group by owner_id
),

entities as (
    select * from {{ ref('int_entities') }}
),

star_imports as (
    {{ included_containers(ref('int_paths_resolved'), 'not inclusions.is_base') }}
)

select
    owners.owner_id,
    owners.owner_id as provider_id,
    0 as position,
    -- An outside type that has attached members says nothing of its parameters.
    {{ own_arguments("coalesce(entities.type_arity, 2 * owners.has_attached::integer)") }}
        as arguments
from owners
left join entities on owners.owner_id = entities.entity_id
union all
select type_id, ancestor_id, position, arguments from {{ ref('int_ancestors') }}
union all
select container_id, included_id, depth, {{ empty_term() }} from star_imports
