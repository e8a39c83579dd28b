select
    repo,
    path,
    origin_owner
from {{ source('core', 'clones') }}
