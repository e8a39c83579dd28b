select
    id,
    created_at,
    updated_at,
    {{ node_state() }} as node_state
from {{ source('previous', 'kb_nodes') }}
