{{ config(materialized='table') }}

with namespaces as (
    select file_id, max(namespace) as namespace from {{ ref('stg_code_definitions') }}
    where role = 'namespace'
    group by file_id
)

select
    files.file_id,
    files.directory,
    projects.project_set,
    {{ source_root('files.directory', 'namespaces.namespace') }} as source_root
from namespaces
inner join {{ ref('stg_code_files') }} as files on namespaces.file_id = files.file_id
left join {{ ref('int_file_projects') }} as projects on files.file_id = projects.file_id
where not files.is_library
