{{ config(materialized='table') }}

with files as (
    select * from {{ ref('stg_code_files') }}
),

modules as (
    {{ given_rows('modules', 'file_id, module, full_name, path') }}
),

named as (
    select
        files.file_id,
        files.file_key,
        files.repo,
        files.language,
        modules.full_name,
        modules.path,
        -- A file that its language puts in no module is one by itself.
        coalesce(modules.module, 'file:' || files.file_id) as module
    from files
    left join modules on files.file_id = modules.file_id
)

select
    *,
    {{ named_key('module') }} as module_id
from named
