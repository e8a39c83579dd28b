select
    files.file_id,
    files.file_key + facts.path as path_id,
    facts.line,
    facts.is_module_only
from {{ source('code', 'code_imports') }} as facts
inner join {{ ref('stg_code_files') }} as files on facts.blob_key = files.blob_key
