select files.repo, files.directory, folders.folder, folders.origin
from {{ source('c', 'c_include_folders') }} as folders
inner join {{ ref('stg_files') }} as files on folders.blob_key = files.blob_key
