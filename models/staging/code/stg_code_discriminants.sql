select
    files.file_id,
    files.file_key + facts.definition as definition_id,
    facts.literals,
    facts.is_optional
from {{ source('code', 'code_discriminants') }} as facts
inner join {{ ref('stg_code_files') }} as files on facts.blob_key = files.blob_key
