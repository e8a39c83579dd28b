{{ config(materialized='table') }}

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
    size_bytes,
    blob_id as hash,
    is_ignored,
    {{ node_id('repo', "'File'", 'path', 'name') }} as node_id
from files
order by file_id
