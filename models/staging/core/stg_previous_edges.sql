select
    id,
    created_at
from {{ source('previous', 'kb_edges') }}
