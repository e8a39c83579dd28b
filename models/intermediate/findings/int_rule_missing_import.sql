select
    files.repo,
    files.path,
    imports.line,
    'missing_import' as rule,
    'error' as severity,
    format(
        '`{}` is imported, but does not exist. Restore it, or correct the import.',
        coalesce(imports.failed_at, imports.name)
    ) as message
from {{ ref('int_imports_resolved') }} as imports
inner join {{ ref('stg_files') }} as files on imports.file_id = files.file_id
where imports.reason = 'missing' and imports.target_file_id is null
