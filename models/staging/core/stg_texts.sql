select
    blob_key,
    content,
    encoding,
    line_count,
    is_generated
from {{ source('core', 'texts') }}
