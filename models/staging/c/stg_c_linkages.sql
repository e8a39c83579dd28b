select
    files.file_id,
    files.file_key + facts.definition as definition_id,
    facts.is_prototype,
    facts.is_internal,
    facts.signature,
    facts.arity,
    facts.doc,
    facts.visibility
from {{ source('c', 'c_linkages') }} as facts
inner join {{ ref('stg_code_files') }} as files on facts.blob_key = files.blob_key
