{{ config(materialized='table', meta={'by_key': ['stg_code_files']}) }}

select
    files.file_id,
    files.repo,
    facts.role,
    files.file_key + facts.holder as holder_id,
    list_transform(facts.outer_holders, lambda holder: files.file_key + holder) as outer_ids,
    files.file_key + facts.definition as definition_id,
    facts.name,
    facts.rule,
    facts.reaches_nested,
    files.file_key + facts.expression as expression_id,
    files.file_key + facts.provider as provider_id,
    files.file_key + facts.path as path_id
from {{ source('frameworks', 'test_parts') }} as facts
inner join {{ ref('stg_code_files') }} as files on facts.blob_key = files.blob_key
where not files.is_library
