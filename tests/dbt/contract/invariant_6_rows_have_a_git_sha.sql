{{ config(meta={'by_key': {'kb_edges': 'src_id', 'kb_nodes': 'id'}}) }}

select
    id,
    type,
    name
from {{ ref('kb_nodes') }}
where coalesce(git_sha, '') = ''

union all by name

select
    id,
    type
from {{ ref('kb_edges') }}
where coalesce(git_sha, '') = ''
