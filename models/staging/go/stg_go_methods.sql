select
    files.file_id,
    files.file_key + methods.definition as definition_id,
    methods.origin,
    methods.name,
    methods.words,
    list_transform(methods.paths, lambda _path: files.file_key + _path) as path_ids
from {{ source('go', 'go_methods') }} as methods
inner join {{ ref('stg_code_files') }} as files on methods.blob_key = files.blob_key
where not files.is_library
