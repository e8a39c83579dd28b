{{ config(materialized='table', meta={'by_key': ['stg_code_files']}) }}

select
    files.file_id,
    files.file_key + facts.definition as function_id,
    facts.* exclude (blob_key, definition)
from {{ source('findings', 'signatures') }} as facts
inner join {{ ref('stg_code_files') }} as files on facts.blob_key = files.blob_key
-- A stub leaves out the parameters that tell nothing of types.
where not files.is_library
