select
    files.file_id,
    files.file_key + facts.call as call_id,
    facts.keywords,
    facts.is_countable,
    facts.may_pass_receiver
from {{ source('findings', 'call_forms') }} as facts
inner join {{ ref('stg_code_files') }} as files on facts.blob_key = files.blob_key
