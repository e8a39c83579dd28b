select
    files.file_key + facts.definition as function_id,
    facts.min_type_arguments,
    facts.is_constrained
from {{ source('c', 'c_templates') }} as facts
inner join {{ ref('stg_code_files') }} as files on facts.blob_key = files.blob_key
