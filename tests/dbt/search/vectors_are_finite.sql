select
    node_id,
    model
from {{ ref('kb_vectors') }}
-- One NaN or infinity makes the whole sum so.
where not coalesce(isfinite(list_sum(vector)) and list_count(vector) = len(vector), false)
