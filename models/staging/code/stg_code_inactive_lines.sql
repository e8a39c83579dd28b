select
    files.file_id,
    facts.first_line,
    facts.last_line
from {{ source('code', 'code_inactive_lines') }} as facts
inner join {{ ref('stg_code_files') }} as files on facts.blob_key = files.blob_key
