{{ config(materialized='table', meta={
    'by_key': ['stg_files'], 'only_with': ['listed_routes'],
}) }}

select
    files.file_id,
    files.repo,
    files.path,
    hash(files.file_id, facts.route) as use_id,
    facts.* exclude (blob_key, route)
from {{ source('frameworks', 'listed_routes') }} as facts
inner join {{ ref('stg_files') }} as files on facts.blob_key = files.blob_key
