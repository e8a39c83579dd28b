{{ config(materialized='table', meta={'by_key': ['stg_code_files']}) }}

select
    files.file_id,
    files.family,
    files.file_key + facts.expression as expression_id,
    facts.step,
    files.file_key + facts.receiver as receiver_id,
    facts.name,
    files.file_key + facts.operand as operand_id,
    if(facts.step = 'name', operand_id, null) as path_id,
    if(facts.step in ('call', 'expected'), operand_id, null) as call_id,
    facts.place,
    facts.spaces,
    facts.precedence
from {{ source('code', 'code_expressions') }} as facts
inner join {{ ref('stg_code_files') }} as files on facts.blob_key = files.blob_key
