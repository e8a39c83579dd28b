select
    node_id,
    model,
    dimension
from {{ ref('kb_vectors') }}
where len(vector) is distinct from dimension
