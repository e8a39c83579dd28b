with coordinates as (
    select
        project_id,
        min(value) filter (kind = 'group') as group_name,
        min(value) filter (kind = 'artifact') as artifact,
        min(value) filter (kind = 'version') as version
    from {{ ref('int_gradle_values') }}
    where not contains(value, '${')
    group by project_id
)

select
    projects.project_id,
    projects.repo,
    projects.path,
    projects.directory,
    projects.file_id,
    projects.name,
    'maven' as registry,
    [projects.file_id] as manifest_ids,
    coordinates.group_name || ':'
    || coalesce(coordinates.artifact, split_part(projects.name, ':', -1)) as package,
    coordinates.version,
    []::varchar[] as topics,
    false as is_test,
    false as is_private
from {{ ref('int_gradle_layout') }} as projects
left join coordinates on projects.project_id = coordinates.project_id
