select
    repo,
    path,
    size_bytes,
    blob_id as hash
from {{ ref('stg_files') }}
