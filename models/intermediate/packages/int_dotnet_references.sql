with manifests as (
    select * from {{ ref('stg_manifests') }}
    where registry = 'nuget'
),

projects as (
    select * from {{ ref('int_projects') }}
),

repositories as (
    select * from {{ ref('stg_origins') }}
),

written as (
    select
        file_id,
        value as target
    from {{ ref('int_msbuild_items') }}
    where item_type = 'projectreference' and operation = 'include' and is_ever_active

    union

    select
        file_id,
        target
    from {{ ref('stg_manifest_entries') }}
    where kind = 'project'
),

-- Places on disk, since a reference may lead into a repository that is checked out beside this.
located as (
    select
        manifests.file_id,
        manifests.repo,
        manifests.path,
        written.target,
        {{ msbuild_path('repositories.location', 'manifests.location', 'written.target') }}
            as location
    from written
    inner join manifests on written.file_id = manifests.file_id
    inner join repositories on manifests.repo = repositories.repo
)

select
    located.file_id,
    located.repo,
    located.path,
    located.target,
    projects.project_id as referenced_id
from located
left join manifests
    on lower(located.location) = lower(ltrim(manifests.location || '/' || manifests.file_name, '/'))
left join projects on manifests.file_id = projects.file_id
