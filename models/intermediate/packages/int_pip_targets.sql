with manifests as (
    select * from {{ ref('stg_manifests') }}
),

projects as (
    select projects.name, manifests.location
    from {{ ref('int_projects') }} as projects
    inner join manifests on projects.file_id = manifests.file_id
    where projects.registry = 'pypi'
),

targets as (
    select
        requirements.*,
        manifests.repo,
        manifests.path,
        -- pip looks for a file beside the one that names it, but for a project where it is run.
        unnest(list_slice(
            {{ ancestor_paths('manifests.location') }},
            1,
            if(requirements.role = 'requires', len(string_split(manifests.path, '/')), 1)
        )) as folder
    from {{ ref('stg_requirements') }} as requirements
    inner join manifests on requirements.file_id = manifests.file_id
    where requirements.name = '' and requirements.role != 'default'
),

located as (
    select *, {{ join_path('folder', 'target') }} as location from targets
)

select
    located.* exclude (name, folder),
    projects.name,
    files.file_id as included_id
from located
left join projects on located.role = 'requires' and located.location = projects.location
left join manifests as files
    on
        located.role != 'requires'
        and located.location = ltrim(files.location || '/' || files.file_name, '/')
qualify row_number() over (
    partition by located.file_id, located.role, located.target, located.scope
    order by projects.name is null asc, length(located.folder) desc, located.line asc
) = 1
