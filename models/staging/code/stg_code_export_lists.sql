select
    files.file_id,
    facts.names,
    facts.passes_on
from {{ source('code', 'code_export_lists') }} as facts
inner join {{ ref('stg_code_files') }} as files on facts.blob_key = files.blob_key
