select
    files.file_id,
    files.repo,
    files.name,
    files.directory,
    packages.name as package,
    packages.other_build
from {{ source('go', 'go_packages') }} as packages
inner join {{ ref('stg_files') }} as files on packages.blob_key = files.blob_key
