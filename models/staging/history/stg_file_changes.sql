select
    repo,
    parent,
    position,
    old_path,
    path
from {{ source('history', 'file_changes') }}
