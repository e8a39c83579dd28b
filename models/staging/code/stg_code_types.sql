select
    files.file_id,
    files.file_key + facts.type as type_id,
    facts.place,
    files.file_key + facts.path as path_id,
    facts.slot
from {{ source('code', 'code_types') }} as facts
inner join {{ ref('stg_code_files') }} as files on facts.blob_key = files.blob_key
