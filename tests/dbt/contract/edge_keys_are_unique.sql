{{ config(meta={'by_key': {'kb_edges': 'src_id', 'kb_nodes': 'id'}}) }}

with repeated as (
    select
        src_id,
        dst_id,
        type,
        count(*) as edges
    from {{ ref('kb_edges') }}
    group by src_id, dst_id, type
    having count(*) > 1
)

select
    repeated.*,
    nodes.path as src_path,
    nodes.name as src_name
from repeated
left join {{ ref('kb_nodes') }} as nodes on repeated.src_id = nodes.id
