select
    origins.repo,
    repositories.node_id,
    repositories.workspace_path,
    origins.url,
    origins.default_branch,
    origins.owner,
    origins.owner_type,
    origins.topics,
    origins.forked_from,
    trim(repositories.workspace_path, '/') as location
from {{ source('packages', 'origins') }} as origins
inner join {{ ref('stg_repositories') }} as repositories on origins.repo = repositories.repo
