{{ config(materialized='table', meta={'by_key': ['stg_code_files']}) }}

select
    files.file_id,
    facts.name,
    facts.line,
    files.file_key + facts.definition as definition_id,
    files.file_key + facts.type_path as type_path_id,
    files.file_key + facts.interface_path as interface_path_id,
    facts.fails_when_created
from {{ source('findings', 'implementers') }} as facts
inner join {{ ref('stg_code_files') }} as files on facts.blob_key = files.blob_key
where not files.is_library
