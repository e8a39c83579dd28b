select
    files.file_id,
    files.family,
    files.file_key + facts.expression as expression_id,
    facts.kind,
    facts.holds,
    facts.name,
    facts.literals,
    list_transform(facts.paths, lambda _path: files.file_key + _path) as path_ids
from {{ source('code', 'code_tests') }} as facts
inner join {{ ref('stg_code_files') }} as files on facts.blob_key = files.blob_key
