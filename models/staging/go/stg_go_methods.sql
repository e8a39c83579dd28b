select
    {{ file_key('files.file_id') }} + methods.definition as definition_id,
    methods.shape
from {{ source('go', 'go_methods') }} as methods
inner join {{ ref('stg_files') }} as files on methods.blob_key = files.blob_key
