{{ config(materialized='table', meta={'id': 'file_id'}) }}

with files as (
    select
        *,
        {{ base_name('path') }} as name,
        {{ file_hash("repo || '/' || path") }} as wanted_id
    from {{ source('core', 'files') }}
)

select
    -- An id follows from the file's own path, so a new file moves no other's. Of files whose paths
    -- have one hash, the later ones take the spare ids after it.
    wanted_id + row_number() over (partition by wanted_id order by repo, path) - 1 as file_id,
    repo,
    path,
    name,
    {{ parent_path('path') }} as directory,
    nullif(lower(regexp_extract(name, '.\.([^.]+)$', 1)), '') as extension,
    blob_key,
    blob_id,
    size_bytes,
    language,
    readers,
    is_ignored,
    {{ node_id('repo', "'File'", 'path', 'name') }} as node_id
from files
order by file_id
