select
    files.file_id,
    unnest(string_split(facts.words, ' ')) as word,
    unnest(facts.counts) as times
from {{ source('core', 'words') }} as facts
inner join {{ ref('stg_files') }} as files on facts.blob_key = files.blob_key
