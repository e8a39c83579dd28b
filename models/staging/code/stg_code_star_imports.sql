select
    files.file_id,
    files.file_key + facts.definition as definition_id,
    files.file_key + facts.path as path_id,
    facts.is_shared,
    facts.preference
from {{ source('code', 'code_star_imports') }} as facts
inner join {{ ref('stg_code_files') }} as files on facts.blob_key = files.blob_key
