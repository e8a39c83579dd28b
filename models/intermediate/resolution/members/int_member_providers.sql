{{ config(materialized='table', meta={
    'key': file_of('owner_id'),
    'by_key': all_by(file_of('owner_id'), ['int_own_members']),
    'reach': {'int_entities': files_of('select entity_id from changed')},
}) }}

with owners as (
    select owner_id, bool_or(is_attached) as has_attached from {{ ref('int_own_members') }}
    group by owner_id
),

entities as (
    select * from {{ ref('int_entities') }}
),

ancestors as (
    select * from {{ ref('int_ancestors') }}
),

alternatives as (
    select * from {{ ref('int_union_alternatives') }}
),

star_imports as (
    select * from {{ ref('int_containers_included') }}
)

select
    owners.owner_id,
    owners.owner_id as provider_id,
    0 as position,
    -- An outside type that has attached members says nothing of its parameters.
    {{ identity_arguments("coalesce(entities.type_arity, 2 * owners.has_attached::integer)") }}
        as arguments,
    null::bigint as alternative_id
from owners
left join entities on owners.owner_id = entities.entity_id
union all
select type_id, ancestor_id, position, arguments, null as alternative_id from ancestors
where type_id not in (select alternatives.type_id from alternatives)
union all
-- Each type of a union is searched by itself.
select type_id, alternative_id as provider_id, 0 as position, arguments, alternative_id
from alternatives
union all
select
    alternatives.type_id,
    ancestors.ancestor_id,
    ancestors.position,
    {{ substitute('ancestors.arguments', 'alternatives.arguments') }} as arguments,
    alternatives.alternative_id
from alternatives
inner join ancestors on alternatives.alternative_id = ancestors.type_id
union all
select container_id, included_id, depth, {{ empty_term() }} as arguments, null as alternative_id
from star_imports
