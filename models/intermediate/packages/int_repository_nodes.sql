with repositories as (
    select * from {{ ref('int_repositories_described') }}
),

forks as (
    select * from {{ ref('int_forks') }}
)

select
    node_id as id,
    repo,
    'Repository' as type,
    repo as name,
    repo as short_name,
    {{ without_nulls("json_object(
        'path', workspace_path,
        'url', url,
        'default_branch', default_branch,
        'owner', owner,
        'topics', topics,
        'languages', languages
    )") }} as attrs
from repositories

union all

select
    source_id as id,
    '' as repo,
    'Repository' as type,
    source_name as name,
    {{ base_name('source_name') }} as short_name,
    json_object('url', min(forked_from)) as attrs
from forks
where not is_indexed
group by source_id, source_name

union all

select
    {{ node_id("''", "'Owner'", 'null', 'owner_name') }} as id,
    '' as repo,
    'Owner' as type,
    owner_name as name,
    min(owner) as short_name,
    {{ without_nulls("json_object('type', min(owner_type), 'url', min(owner_url))") }} as attrs
from repositories
where owner is not null
group by owner_name
