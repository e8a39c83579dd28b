{{ config(materialized='table', meta={
    'by_key': ['stg_code_calls', 'int_duplicate_types_chosen'] + given('unseen_extensions'),
}) }}

with definitions as (
    select * from {{ ref('int_definitions') }}
    where is_extension or role in ('file', 'namespace', 'type')
),

in_scope as (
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
        classes.entity_id as class_id,
        classes.name as class_name,
        namespaces.entity_id as namespace_id
    from definitions as functions
    inner join definitions as classes on functions.parent_id = classes.definition_id
    inner join definitions as namespaces on classes.parent_id = namespaces.definition_id
    where
        functions.is_extension and namespaces.role = 'namespace' and not functions.is_library
        and (functions.family in ({{ given_values('imports_extensions') }})) is not true
)

select
    callers.file_id,
    extensions.function_id
from callers
inner join extensions on callers.name = extensions.name
left join {{ ref('int_project_sets_visible') }} as visible
    on callers.project_set = visible.viewer_set and extensions.project_set = visible.visible_set
left join in_scope as classes
    on callers.file_id = classes.file_id and extensions.class_id = classes.container_id
left join in_scope as namespaces
    on callers.file_id = namespaces.file_id and extensions.namespace_id = namespaces.container_id
left join {{ ref('int_duplicate_types_chosen') }} as duplicates
    on
        callers.file_id = duplicates.file_id
        and extensions.namespace_id = duplicates.container_id
        and extensions.class_name = duplicates.name
where
    -- The file neither lies in nor imports the method's class or its namespace.
    coalesce(classes.file_id, namespaces.file_id) is null
    -- Its project does not depend on the method's.
    or (callers.project_set != extensions.project_set and visible.viewer_set is null)
    -- It means another class of that name. One in a dependency still lends its methods.
    or (
        extensions.project_set is not distinct from callers.project_set
        and duplicates.entity_id not in (extensions.class_id, {{ ambiguous_id() }})
    )

union all by name

{{ given_rows('unseen_extensions') }}
