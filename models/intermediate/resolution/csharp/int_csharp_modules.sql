with files as (
    select * from {{ ref('stg_code_files') }}
    where family = 'csharp' and not is_library
),

projects as (
    select * from {{ ref('int_file_projects') }}
)

-- Types lie in namespaces, so a module holds only the global usings of one set of projects.
select
    files.file_id,
    -- A Razor file has usings that its path decides, and so a module of its own.
    if(
        files.language = 'razor',
        'razor:' || files.file_id,
        concat_ws(':', 'csharp', files.repo, projects.project_set)
    ) as module,
    null::varchar as full_name,
    null::varchar as path
from files
left join projects on files.file_id = projects.file_id
