{{ config(materialized='table', meta={
    'by_key': ['stg_code_files', 'int_definitions', 'int_paths_resolved'],
}) }}

select
    linkages.*,
    definitions.name,
    definitions.node_id,
    hash(
        coalesce(owners.entity_id, definitions.parent_entity_id),
        definitions.name,
        definitions.role = 'value'
    ) as name_key
from {{ ref('stg_c_linkages') }} as linkages
inner join {{ ref('int_definitions') }} as definitions
    on linkages.definition_id = definitions.definition_id
left join {{ ref('int_paths_resolved') }} as owners
    on definitions.attached_to_id = owners.path_id
where not definitions.is_library
