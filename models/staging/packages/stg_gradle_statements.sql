select
    files.file_id,
    files.repo,
    files.path,
    files.directory,
    files.name as file_name,
    statements.* exclude (blob_key)
from {{ source('packages', 'gradle_statements') }} as statements
inner join {{ ref('stg_files') }} as files on statements.blob_key = files.blob_key
