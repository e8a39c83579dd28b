{{ config(materialized='table') }}

with entities as (
    select * from {{ ref('int_entities') }}
),

lineages as (
    select entity_id, entity_id as ancestor_id from entities
    union all
    select type_id, ancestor_id from {{ ref('int_ancestors') }}
),

function_types as (
    select distinct {{ library_key('family', "'Function'") }} as entity_id from entities
),

traits as (
    select
        entities.entity_id,
        entities.is_library,
        entities.kind = 'interface' as is_interface,
        entities.kind = 'enum' as is_enum,
        entities.role = 'type_parameter' as is_type_parameter,
        bool_or(lineages.ancestor_id = {{ library_key('entities.family', "'Primitive'") }})
            as is_primitive,
        bool_or(lineages.ancestor_id = {{ library_key('entities.family', "'Array'") }}) as is_array,
        bool_or(lineages.ancestor_id = {{ library_key('entities.family', "'Integer'") }})
            as is_integer,
        bool_or(
            lineages.ancestor_id = {{ library_key('entities.family', "'Function'") }}
            or entities.role = 'function'
        ) as is_callable,
        bool_or(
            coalesce(ancestors.is_library and ancestors.name not in ('Object', 'Primitive'), true)
        )
            as has_outside_ancestor
    from entities
    inner join lineages on entities.entity_id = lineages.entity_id
    left join entities as ancestors on lineages.ancestor_id = ancestors.entity_id
    where entities.role != 'value'
    group by all
)

select * from traits
union all by name
select
    function_types.entity_id, true as is_library, true as is_callable, false as has_outside_ancestor
from function_types
anti join traits on function_types.entity_id = traits.entity_id
