with entities as (
    select * from {{ ref('int_entities') }}
)

select
    assumed.expression_id,
    null::bigint as target_id,
    assumed.target_id as bound_id,
    assumed.basis
from {{ ref('int_assumed_values') }} as assumed
-- A framework binds the members of the types that it gives, which are no entities.
semi join entities as owners on assumed.owner_id = owners.entity_id
semi join entities as targets
    on
        assumed.target_id = targets.entity_id
        and targets.node_id is not null and targets.role != 'type'
where not assumed.is_overruled
