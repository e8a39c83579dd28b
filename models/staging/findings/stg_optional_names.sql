select
    files.file_id,
    unnest(facts.names) as name
from {{ source('findings', 'optional_names') }} as facts
inner join {{ ref('stg_code_files') }} as files on facts.blob_key = files.blob_key
