select
    files.file_id,
    files.file_key + facts.definition as member_id,
    files.file_key + facts.owner as owner_id,
    facts.owner_name,
    facts.name,
    facts.arity,
    facts.is_enforced
from {{ source('findings', 'abstract_members') }} as facts
inner join {{ ref('stg_code_files') }} as files on facts.blob_key = files.blob_key
where not files.is_library
