select
    files.file_id,
    files.repo,
    files.path,
    files.directory,
    facts.option,
    facts.pattern,
    facts.position,
    facts.value
from {{ source('typescript', 'typescript_options') }} as facts
inner join {{ ref('stg_files') }} as files on facts.blob_key = files.blob_key
