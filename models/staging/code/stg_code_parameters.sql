select
    files.file_id,
    files.file_key + facts.definition as definition_id,
    facts.position,
    facts.name,
    files.file_key + facts.type as type_id,
    facts.is_optional,
    facts.is_variadic
from {{ source('code', 'code_parameters') }} as facts
inner join {{ ref('stg_code_files') }} as files on facts.blob_key = files.blob_key
