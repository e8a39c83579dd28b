select distinct
    repo,
    path
from {{ ref('int_history_files') }}
