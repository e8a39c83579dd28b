{{ config(materialized='table', meta={'by_key': ['stg_code_files']}) }}

select distinct
    files.file_id,
    files.file_key + facts.expression as expression_id,
    files.file_key + facts.function as function_id,
    facts.slots
from {{ source('code', 'code_open_parameters') }} as facts
inner join {{ ref('stg_code_files') }} as files on facts.blob_key = files.blob_key
