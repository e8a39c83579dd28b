{{ config(meta=edge_by_edge()) }}

with edges as (
    {{ edges_with_ends() }}
)

select edges.*
from edges
anti join {{ ref('allowed_pairs') }} as allowed
    on
        edges.type = allowed.type
        and edges.src_type = allowed.src_type
        and edges.dst_type = allowed.dst_type
