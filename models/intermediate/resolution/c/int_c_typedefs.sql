{{ config(materialized='table') }}

with typedefs as (
    select entity_id from {{ ref('int_entities') }}
    where family = 'c' and kind = 'type'
)

select ancestors.type_id, arg_min(ancestors.ancestor_id, ancestors.position) as underlying_id
from {{ ref('int_ancestors') }} as ancestors
semi join typedefs on ancestors.type_id = typedefs.entity_id
where ancestors.ancestor_id not in (select others.entity_id from typedefs as others)
group by ancestors.type_id
