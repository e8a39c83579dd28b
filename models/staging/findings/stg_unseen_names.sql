{{ config(materialized='table', meta={'by_key': ['stg_files']}) }}

select
    files.file_id,
    files.repo,
    facts.pattern
from {{ source('findings', 'unseen_names') }} as facts
inner join {{ ref('stg_files') }} as files on facts.blob_key = files.blob_key
