select
    location,
    crawled_at
from {{ source('web', 'web_sources') }}
