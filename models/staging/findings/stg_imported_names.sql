select
    files.file_id,
    files.file_key + facts.path as path_id,
    facts.line
from {{ source('findings', 'imported_names') }} as facts
inner join {{ ref('stg_code_files') }} as files on facts.blob_key = files.blob_key
