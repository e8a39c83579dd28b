select
    blob_key,
    node_type,
    node_name,
    line_start,
    line_end,
    text_start,
    text_end,
    text_hash
from {{ source('core', 'chunks') }}
