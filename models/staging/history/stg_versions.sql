select
    repo,
    position,
    name,
    kind,
    released_at,
    branch_point,
    branched_from,
    {{ node_id('repo', "'Version'", 'null', 'name') }} as node_id
from {{ source('history', 'versions') }}
