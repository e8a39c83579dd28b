select
    node_id as id,
    repo,
    'Repository' as type,
    repo as name,
    repo as short_name,
    json_object('path', workspace_path) as attrs
from {{ ref('stg_repositories') }}
