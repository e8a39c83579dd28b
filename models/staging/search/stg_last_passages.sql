select
    passages.passage,
    passages.node_id,
    passages.text_hash,
    nodes.short_name
from {{ source('reusable', 'passages') }} as passages
inner join {{ source('reusable', 'nodes') }} as nodes on passages.node_id = nodes.id
