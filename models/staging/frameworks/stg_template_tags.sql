{{ config(materialized='table', meta={
    'by_key': ['stg_files'], 'only_with': ['signs_of_templates', 'signs_of_views'],
}) }}

select files.file_id, facts.tag, facts.name, facts.line
from {{ source('frameworks', 'template_tags') }} as facts
inner join {{ ref('stg_files') }} as files on facts.blob_key = files.blob_key
