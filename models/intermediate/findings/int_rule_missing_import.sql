{{ config(materialized='table', meta={
    'by_key': ['stg_code_files', 'stg_code_paths', 'int_paths_failed', 'int_files_checked'],
}) }}

with imports as (
    select files.repo, files.path, imports.*
    from {{ ref('int_imports_missing') }} as imports
    inner join {{ ref('int_files_checked') }} as files on imports.file_id = files.file_id
    where 'missing_import' in files.rules
)

select distinct
    file_id,
    repo,
    path,
    line,
    'missing_import' as rule,
    'error' as severity,
    format('`{}` is imported, but does not exist. Restore it, or correct the import.', failed_at)
        as message
from imports
anti join {{ ref('int_names_unseen') }} as unseen
    on
        imports.repo = unseen.repo
        -- It may lie in a folder that is not seen.
        and list_bool_or(list_transform(
            [imports.failed_at] || string_split(coalesce(imports.specifier, ''), '/'),
            lambda part: lower(part) glob unseen.pattern
        ))
