{{ config(materialized='table', meta={
    'by_key': {
        'stg_code_expressions': 'file_id', 'int_paths_resolved': file_of('path_id'),
    },
}) }}

with definitions as (
    select * from {{ ref('int_definitions') }}
    where family = 'java' and (is_extension or role in ('namespace', 'type')) and not is_library
),

extensions as (
    select
        own.entity_id as function_id, own.file_id, own.name, own.project_set, own.placement,
        -- What a companion object declares is in scope wherever its class is.
        [own.entity_id, own.parent_entity_id, if(
            parents.name = 'Companion', parents.parent_entity_id, null
        )] as container_ids
    from definitions as own
    left join definitions as parents on own.parent_id = parents.definition_id
    where own.is_extension
),

uses as (
    select distinct named.file_id, named.name, projects.project_set
    from {{ ref('stg_code_expressions') }} as named
    left join {{ ref('int_file_projects') }} as projects on named.file_id = projects.file_id
    where named.family = 'java' and named.step = 'member'
),

-- A type that a file names may be an implicit receiver there, which brings in its extensions.
named as (
    select file_id, entity_id from definitions
    union
    select {{ file_of('path_id') }} as file_id, entity_id from {{ ref('int_paths_resolved') }}
),

seen as (
    select * from named
    union
    select named.file_id, ancestors.ancestor_id
    from named
    inner join {{ ref('int_ancestors') }} as ancestors on named.entity_id = ancestors.type_id
),

pairs as (
    select
        uses.file_id,
        extensions.function_id,
        unnest(extensions.container_ids) as container_id,
        extensions.placement = 'shared' and (
            uses.project_set = extensions.project_set is not false or visible.viewer_set is not null
        ) as is_reachable
    from uses
    inner join extensions on uses.name = extensions.name and uses.file_id != extensions.file_id
    left join {{ ref('int_project_sets_visible') }} as visible
        on uses.project_set = visible.viewer_set and extensions.project_set = visible.visible_set
)

select pairs.file_id, pairs.function_id
from pairs
left join seen on pairs.file_id = seen.file_id and pairs.container_id = seen.entity_id
group by all
having not bool_or(pairs.is_reachable and seen.file_id is not null)
