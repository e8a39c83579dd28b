select
    url,
    reason
from {{ source('web', 'web_failures') }}
