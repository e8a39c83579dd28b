select
    files.file_id,
    files.repo,
    facts.name,
    facts.is_for_scripts
from {{ source('typescript', 'typescript_globals') }} as facts
inner join {{ ref('stg_files') }} as files on facts.blob_key = files.blob_key
