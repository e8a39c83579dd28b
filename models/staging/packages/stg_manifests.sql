{{ config(materialized='table') }}

select
    files.file_id,
    files.repo,
    files.path,
    files.directory,
    files.name as file_name,
    files.node_id as file_node_id,
    manifests.* exclude (blob_key),
    trim(repositories.workspace_path || '/' || files.directory, '/') as location
from {{ source('packages', 'manifests') }} as manifests
inner join {{ ref('stg_files') }} as files on manifests.blob_key = files.blob_key
inner join {{ ref('stg_repositories') }} as repositories on files.repo = repositories.repo
