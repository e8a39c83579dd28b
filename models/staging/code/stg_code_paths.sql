{{ config(materialized='table', meta={'by_key': ['stg_code_files']}) }}

select
    files.file_id,
    files.family,
    files.file_key + facts.path as path_id,
    facts.origin,
    files.file_key + facts.start as start_id,
    facts.specifier,
    facts.names,
    facts.spaces,
    facts.type_arity
from {{ source('code', 'code_paths') }} as facts
inner join {{ ref('stg_code_files') }} as files on facts.blob_key = files.blob_key
