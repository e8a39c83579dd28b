select
    repo,
    path,
    size_bytes,
    blob_id as hash
from {{ source('core', 'files') }}
