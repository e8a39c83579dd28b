{{ config(materialized='table', meta={
    'looks_up': ['int_entities', 'int_type_traits'],
}) }}

-- A language declares a conversion by giving a function of one parameter one of these two names.
with operators as (
    select
        parameters.term[1].entity_id as from_id,
        entities.declared[1].entity_id as to_id,
        entities.family,
        entities.name
    from {{ ref('int_entities') }} as entities
    inner join {{ ref('int_parameters') }} as parameters
        on entities.entity_id = parameters.function_id
    where entities.name in ('implicit operator', '$unbox')
),

declared as (
    select * from operators
    where name = 'implicit operator'
),

unboxings as (
    select * from operators
    where name = '$unbox'
),

ancestors as (
    select * from {{ ref('int_ancestors') }}
),

traits as (
    select * from {{ ref('int_type_traits') }}
),

-- A built-in conversion may come before the declared one, and another after it.
from_subtypes as (
    select from_id, to_id from declared
    union
    select {{ library_key('declared.family', "'null'") }} as from_id, declared.to_id
    from declared
    left join traits on declared.from_id = traits.entity_id
    where traits.is_primitive is not true
    union
    select ancestors.type_id as from_id, declared.to_id
    from declared
    inner join ancestors on declared.from_id = ancestors.ancestor_id
),

to_supertypes as (
    select * from from_subtypes
    union
    select from_subtypes.from_id, ancestors.ancestor_id as to_id
    from from_subtypes
    inner join ancestors on from_subtypes.to_id = ancestors.type_id
    inner join {{ ref('int_entities') }} as entities on ancestors.ancestor_id = entities.entity_id
    where entities.kind != 'interface' and not entities.is_library
)

select from_id, to_id, {{ cost_of('user_defined') }} as cost from to_supertypes
union all
-- A wrapper is unboxed only where no overload takes it as it is, even as an Object.
select from_id, to_id, {{ cost_of('unboxing') }} as cost from unboxings
union all
-- The primitive type may then be widened.
select
    unboxings.from_id,
    ancestors.ancestor_id as to_id,
    {{ cost_of('unboxing') }} + ancestors.depth as cost
from unboxings
inner join ancestors on unboxings.to_id = ancestors.type_id
inner join traits on ancestors.ancestor_id = traits.entity_id
where traits.is_primitive
