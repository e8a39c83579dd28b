select
    files.file_id,
    files.file_key + facts.expression as expression_id,
    facts.name,
    facts.key,
    facts.is_call
from {{ source('code', 'code_keys') }} as facts
inner join {{ ref('stg_code_files') }} as files on facts.blob_key = files.blob_key
