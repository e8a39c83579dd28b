with roots as (
    select * from {{ ref('int_rust_module_tree') }}
    where file_id = root_id
),

libraries as (
    select
        entries.project_id,
        files.file_id
    from {{ ref('int_project_entries') }} as entries
    inner join {{ ref('stg_code_files') }} as files
        on entries.repo = files.repo and entries.path = files.path
    where entries.registry = 'crates.io' and entries.kind = 'lib'
),

visible as (
    select * from {{ ref('int_projects_visible') }}
    where import_name is not null
)

select distinct
    roots.root_id,
    visible.import_name as name,
    libraries.file_id as library_id
from roots
inner join visible on roots.project_id = visible.project_id
inner join libraries on visible.visible_id = libraries.project_id
where roots.root_id != libraries.file_id
