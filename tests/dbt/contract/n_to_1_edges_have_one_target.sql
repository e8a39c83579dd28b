{{ config(meta={'by_key': {'kb_edges': 'src_id', 'kb_nodes': 'id'}}) }}

with n_to_1_types as (
    select type from {{ ref('allowed_pairs') }}
    where cardinality = 'N:1'
),

repeated as (
    select
        edges.src_id,
        edges.type,
        count(*) as targets
    from {{ ref('kb_edges') }} as edges
    semi join n_to_1_types on edges.type = n_to_1_types.type
    group by edges.src_id, edges.type
    having count(*) > 1
)

select
    repeated.*,
    nodes.path as src_path,
    nodes.name as src_name
from repeated
left join {{ ref('kb_nodes') }} as nodes on repeated.src_id = nodes.id
