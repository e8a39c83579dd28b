{{ config(materialized='table', meta={'by_key': ['stg_code_files']}) }}

select
    files.file_id,
    files.file_key + facts.call as call_id,
    facts.position,
    facts.keyword,
    files.file_key + facts.expression as expression_id,
    facts.is_type
from {{ source('code', 'code_arguments') }} as facts
inner join {{ ref('stg_code_files') }} as files on facts.blob_key = files.blob_key
