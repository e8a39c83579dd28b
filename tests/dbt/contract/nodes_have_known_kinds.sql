{{ config(meta={'by_key': {'kb_nodes': 'id'}}) }}

select
    nodes.type,
    nodes.path,
    nodes.name
from {{ ref('kb_nodes') }} as nodes
anti join {{ ref('node_kinds') }} as kinds on nodes.type = kinds.type
