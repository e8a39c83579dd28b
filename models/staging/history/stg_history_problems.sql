select
    repo,
    path,
    reason
from {{ source('history', 'history_problems') }}
