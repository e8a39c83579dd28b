select
    repo,
    workspace_path,
    git_sha,
    {{ node_id('repo', "'Repository'", 'null', 'repo') }} as node_id
from {{ source('core', 'repositories') }}
