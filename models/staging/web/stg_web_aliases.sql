select
    alias,
    url
from {{ source('web', 'web_aliases') }}
