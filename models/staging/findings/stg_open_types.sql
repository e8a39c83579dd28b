select
    files.file_id,
    files.file_key + facts.definition as definition_id,
    facts.is_partial
from {{ source('findings', 'open_types') }} as facts
inner join {{ ref('stg_code_files') }} as files on facts.blob_key = files.blob_key
where not files.is_library
