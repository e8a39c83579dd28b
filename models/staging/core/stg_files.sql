{{ config(materialized='table', meta={'unwatched': 'blob_key'}) }}

with files as (
    select
        *,
        {{ base_name('path') }} as name
    from {{ source('core', 'files') }}
)

select
    (row_number() over (order by repo, path))::integer as file_id,
    repo,
    path,
    name,
    {{ parent_path('path') }} as directory,
    nullif(lower(regexp_extract(name, '.\.([^.]+)$', 1)), '') as extension,
    blob_key,
    language,
    readers,
    is_ignored,
    {{ node_id('repo', "'File'", 'path', 'name') }} as node_id
from files
order by file_id
