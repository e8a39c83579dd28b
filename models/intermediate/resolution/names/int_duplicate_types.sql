{{ config(materialized='table') }}

with definitions as (
    select * from {{ ref('int_definitions') }}
    where role in ('type', 'namespace') and not is_library
)

select
    namespaces.entity_id as container_id,
    types.name,
    types.entity_id,
    types.file_id,
    types.preference
from definitions as types
inner join definitions as namespaces on types.parent_id = namespaces.definition_id
where types.role = 'type' and types.placement = 'shared' and namespaces.role = 'namespace'
qualify count(distinct types.entity_id) over (partition by namespaces.entity_id, types.name) > 1
