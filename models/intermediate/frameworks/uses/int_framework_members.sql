with classes as (
    select entity_id, node_id from {{ ref('int_definitions') }}
    where role = 'type' and not is_library
),

lineages as (
    select node_id as class_id, entity_id as owner_id, 0 as position from classes
    union all
    select classes.node_id as class_id, ancestors.ancestor_id as owner_id, ancestors.position
    from classes
    inner join {{ ref('int_ancestors') }} as ancestors on classes.entity_id = ancestors.type_id
    where ancestors.is_inherited
)

select lineages.class_id, members.node_id, members.name, members.role, lineages.position
from lineages
inner join {{ ref('int_definitions') }} as members on lineages.owner_id = members.parent_entity_id
where members.node_id is not null
