{{ config(materialized='table') }}

select distinct
    parents.entity_id as type_id,
    definitions.entity_id
from {{ ref('int_definitions') }} as definitions
inner join {{ ref('int_definitions') }} as parents on definitions.parent_id = parents.definition_id
where definitions.role = 'constructor' and parents.role = 'type'
