select
    files.file_id,
    files.file_key + facts.callee as callee_id,
    facts.slot,
    files.file_key + facts.expression as expression_id
from {{ source('code', 'code_passed') }} as facts
inner join {{ ref('stg_code_files') }} as files on facts.blob_key = files.blob_key
