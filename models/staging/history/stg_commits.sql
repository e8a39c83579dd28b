select
    repo,
    position,
    commit_id,
    short_id,
    committed_at,
    parents,
    replaces,
    is_cut_short,
    commit_id is null as is_working_tree
from {{ source('history', 'commits') }}
