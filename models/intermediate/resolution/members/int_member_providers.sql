{%- set assumed_arity = 2 -%}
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

-- An owner's own members come first.
select
    owners.owner_id,
    owners.owner_id as provider_id,
    0 as position,
    -- An outside type with no stub has unknown parameters, yet its attached members may use some.
    {{ identity_arguments(
        'coalesce(entities.type_arity, ' ~ assumed_arity ~ ' * owners.has_attached::integer)'
    ) }} as arguments,
    null::bigint as alternative_id
from owners
left join entities on owners.owner_id = entities.entity_id
union all
-- Then come those that a type inherits.
select type_id, ancestor_id, position, arguments, null as alternative_id from ancestors
where type_id not in (select alternatives.type_id from alternatives)
union all
-- Each type of a union is searched by itself, with its own ancestors, so that none hides another.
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
-- A module has the members of what it star-imports.
select container_id, included_id, depth, {{ empty_term() }} as arguments, null as alternative_id
from star_imports
