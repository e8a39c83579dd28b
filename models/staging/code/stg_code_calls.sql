{{ config(materialized='table', meta={'by_key': ['stg_code_files']}) }}

select
    files.file_id,
    files.file_key + facts.call as call_id,
    files.file_key + facts.callee as callee_id,
    facts.arity,
    facts.symbol,
    facts.line,
    facts.name,
    facts.is_indirect,
    facts.is_implied,
    facts.is_operator
from {{ source('code', 'code_calls') }} as facts
inner join {{ ref('stg_code_files') }} as files on facts.blob_key = files.blob_key
