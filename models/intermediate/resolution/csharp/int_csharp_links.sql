with modules as (
    select * from {{ ref('int_csharp_modules') }}
),

projects as (
    select * from {{ ref('int_projects') }}
),

memberships as (
    select distinct
        modules.module,
        unnest(file_projects.project_ids) as project_id,
        len(file_projects.project_ids) > 1 as is_linked
    from modules
    inner join {{ ref('int_file_projects') }} as file_projects
        on modules.file_id = file_projects.file_id
),

usings as (
    select project_id, repo, unnest(global_usings) as given from projects
),

from_manifests as (
    select
        memberships.module,
        usings.given['alias'] as name,
        {{ namespace_module('usings.repo', "'csharp'", "usings.given['name']") }} as target
    from memberships
    inner join usings on memberships.project_id = usings.project_id
    where not usings.given['is_static']
),

-- A file that is linked into several projects gives its global usings to each.
from_linked_files as (
    select own.module, linked.module as target
    from memberships as own
    inner join memberships as linked on own.project_id = linked.project_id
    where linked.is_linked and not own.is_linked
)

select null::bigint as file_id, * from from_manifests
union all by name
select * from from_linked_files
