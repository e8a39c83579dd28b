{{ config(meta=edge_by_edge()) }}

select
    edges.type,
    edges.src_id,
    sources.name as src_name,
    edges.dst_id,
    targets.name as dst_name
from {{ ref('kb_edges') }} as edges
left join {{ ref('kb_nodes') }} as sources on edges.src_id = sources.id
left join {{ ref('kb_nodes') }} as targets on edges.dst_id = targets.id
where sources.id is null or targets.id is null
