select
    repo,
    path,
    reason
from {{ source('core', 'path_problems') }}
