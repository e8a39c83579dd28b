select
    files.file_id,
    files.file_key + facts.expression as expression_id,
    facts.symbol,
    facts.line,
    facts.name,
    files.file_key + facts.expected as expected_id
from {{ source('code', 'code_mentions') }} as facts
inner join {{ ref('stg_code_files') }} as files on facts.blob_key = files.blob_key
