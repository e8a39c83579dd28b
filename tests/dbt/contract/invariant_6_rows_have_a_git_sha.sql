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
