with imports as (
    select file_id, path_id, line from {{ ref('stg_code_imports') }}
    union all
    select file_id, path_id, line from {{ ref('stg_imported_names') }}
)

select imports.file_id, imports.line, written.specifier, failed.failed_at
from imports
inner join {{ ref('int_paths_failed') }} as failed on imports.path_id = failed.path_id
inner join {{ ref('stg_code_paths') }} as written on imports.path_id = written.path_id
where failed.reason = 'missing'
-- If the module is gone, the names that are taken from it say no more.
qualify rank() over (
    partition by imports.file_id, written.specifier, failed.failed_at order by len(written.names)
) = 1
