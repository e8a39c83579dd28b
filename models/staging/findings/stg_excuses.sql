{{ config(materialized='table', meta={'by_key': ['stg_files']}) }}

select
    files.file_id,
    files.repo,
    files.path,
    facts.first_line,
    facts.last_line,
    facts.rules,
    facts.still_warns
from {{ source('findings', 'excuses') }} as facts
inner join {{ ref('stg_files') }} as files on facts.blob_key = files.blob_key
