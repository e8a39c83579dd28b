{{ config(materialized='table', meta={
    'key': 'name',
    'by_key': all_by('name', ['int_references_unresolved', 'int_entities']),
    'looks_up': ['int_type_traits'],
}) }}

-- With Odoo's own code and all of a model's parents indexed, no library can supply a member.
with closed_models as (
    select {{ odoo_model_key('model') }} as type_id from {{ ref('int_odoo_closed_models') }}
    where (
        select bool_or(not traits.has_outside_ancestor)
        from {{ ref('int_odoo_model_classes') }} as classes
        inner join {{ ref('int_type_traits') }} as traits
            on classes.class_definition_id = traits.entity_id
        where classes.model = 'base'
    )
)

select distinct
    unresolved.file_id,
    unresolved.name,
    unresolved.type,
    unresolved.sought_in_ids,
    if(
        coverage.sees_all_code
        and not starts_with(unresolved.name, 'x_')
        and unresolved.name not in (select name from {{ ref('int_entities') }}),
        'missing',
        'unknown'
    ) as reason
from {{ ref('int_references_unresolved') }} as unresolved
semi join closed_models on unresolved.sought_in_ids[1] = closed_models.type_id
inner join {{ ref('int_odoo_paths') }} as paths on unresolved.file_id = paths.file_id
inner join {{ ref('int_odoo_coverage') }} as coverage on paths.module_id = coverage.module_id
where len(unresolved.sought_in_ids) = 1
