select
    files.file_id,
    files.repo,
    files.directory,
    files.name as file_name,
    imports.position,
    imports.path as target,
    imports.searches_upwards,
    imports.condition
from {{ source('packages', 'msbuild_imports') }} as imports
inner join {{ ref('stg_files') }} as files on imports.blob_key = files.blob_key
