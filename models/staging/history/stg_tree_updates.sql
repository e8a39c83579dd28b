select
    repo,
    position,
    path,
    blob_id,
    blob_key,
    language
from {{ source('history', 'tree_updates') }}
