select
    files.file_id,
    files.file_key + facts.definition as definition_id,
    facts.position,
    files.file_key + facts.type as type_id,
    facts.relation,
    facts.lookup,
    facts.line
from {{ source('code', 'code_bases') }} as facts
inner join {{ ref('stg_code_files') }} as files on facts.blob_key = files.blob_key
