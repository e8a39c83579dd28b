select
    files.file_key + aliases.definition as definition_id,
    aliases.words,
    list_transform(aliases.paths, lambda _path: files.file_key + _path) as path_ids
from {{ source('go', 'go_aliases') }} as aliases
inner join {{ ref('stg_code_files') }} as files on aliases.blob_key = files.blob_key
