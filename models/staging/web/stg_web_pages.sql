select
    source,
    url,
    blob_key,
    is_paper,
    fetched_at
from {{ source('web', 'web_pages') }}
