{{ config(meta={'by_key': {'kb_nodes': 'id'}}) }}

-- With each id the hash of its key, unique ids mean unique keys.
select
    repo,
    type,
    path,
    name,
    id
from {{ ref('kb_nodes') }}
where
    id != {{ node_id('repo', 'type', 'path', 'name') }}
    or id in (
        select nodes.id from {{ ref('kb_nodes') }} as nodes
        group by nodes.id
        having count(*) > 1
    )
