select
    files.file_id,
    entries.position,
    entries.kind,
    entries.name,
    entries.target,
    entries.conditions
from {{ source('packages', 'manifest_entries') }} as entries
inner join {{ ref('stg_files') }} as files on entries.blob_key = files.blob_key
