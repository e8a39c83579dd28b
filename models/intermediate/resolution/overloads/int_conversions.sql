{{ config(materialized='table') }}

with declared as (
    select
        parameters.term[1].entity_id as from_id,
        entities.declared[1].entity_id as to_id,
        entities.family
    from {{ ref('int_entities') }} as entities
    inner join {{ ref('int_parameters') }} as parameters
        on entities.entity_id = parameters.function_id
    where entities.name = 'implicit operator'
),

ancestors as (
    select * from {{ ref('int_ancestors') }}
),

-- A built-in conversion may come before the declared one, and another after it.
from_subtypes as (
    select from_id, to_id from declared
    union
    select {{ library_key('declared.family', "'null'") }} as from_id, declared.to_id
    from declared
    left join {{ ref('int_type_traits') }} as traits on declared.from_id = traits.entity_id
    where traits.is_primitive is not true
    union
    select ancestors.type_id as from_id, declared.to_id
    from declared
    inner join ancestors on declared.from_id = ancestors.ancestor_id
)

select * from from_subtypes
union
select from_subtypes.from_id, ancestors.ancestor_id as to_id
from from_subtypes
inner join ancestors on from_subtypes.to_id = ancestors.type_id
inner join {{ ref('int_entities') }} as entities on ancestors.ancestor_id = entities.entity_id
where entities.kind != 'interface' and not entities.is_library
