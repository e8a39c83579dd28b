select
    vectors.node_id,
    vectors.text_hash
from {{ ref('kb_vectors') }} as vectors
anti join {{ ref('kb_passages') }} as passages
    on vectors.node_id = passages.node_id and vectors.text_hash = passages.text_hash
