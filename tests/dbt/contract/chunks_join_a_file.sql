{{ config(meta=path_by_path()) }}

select distinct
    chunks.repo,
    chunks.path
from {{ ref('kb_chunks') }} as chunks
anti join {{ ref('kb_nodes') }} as files
    on chunks.repo = files.repo and chunks.path = files.path and files.type = 'File'
where chunks.path is not null
