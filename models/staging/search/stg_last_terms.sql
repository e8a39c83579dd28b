select
    term,
    passages
from {{ source('reusable', 'terms') }}
