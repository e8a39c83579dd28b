{{ config(materialized='table', meta={
    'by_key': ['stg_code_calls', 'int_duplicate_types_chosen'],
}) }}

with definitions as (
    select * from {{ ref('int_definitions') }}
    where is_extension or role in ('file', 'namespace', 'type')
),

open_containers as (
    select * from {{ ref('int_containers_in_scope') }}
),

callers as (
    select distinct calls.file_id, calls.name, projects.project_set
    from {{ ref('stg_code_calls') }} as calls
    left join {{ ref('int_file_projects') }} as projects on calls.file_id = projects.file_id
),

extensions as (
    select
        functions.entity_id as function_id,
        functions.name,
        functions.project_set,
        holders.entity_id as holder_id,
        holders.name as holder_name,
        namespaces.entity_id as namespace_id
    from definitions as functions
    inner join definitions as holders on functions.parent_id = holders.definition_id
    inner join definitions as namespaces on holders.parent_id = namespaces.definition_id
    where functions.is_extension and namespaces.role = 'namespace' and not functions.is_library
)

select
    callers.file_id,
    extensions.function_id
from callers
inner join extensions on callers.name = extensions.name
left join {{ ref('int_project_sets_visible') }} as visible
    on callers.project_set = visible.viewer_set and extensions.project_set = visible.visible_set
left join open_containers as holders
    on callers.file_id = holders.file_id and extensions.holder_id = holders.container_id
left join open_containers as namespaces
    on callers.file_id = namespaces.file_id and extensions.namespace_id = namespaces.container_id
left join {{ ref('int_duplicate_types_chosen') }} as twins
    on
        callers.file_id = twins.file_id
        and extensions.namespace_id = twins.container_id
        and extensions.holder_name = twins.name
where
    coalesce(holders.file_id, namespaces.file_id) is null
    or (callers.project_set != extensions.project_set and visible.viewer_set is null)
    -- A dependency's class of the same name still lends its extension methods.
    or (
        extensions.project_set is not distinct from callers.project_set
        and twins.entity_id not in (extensions.holder_id, {{ ambiguous_id() }})
    )
