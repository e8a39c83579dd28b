{{ config(materialized='table', meta={
    'id': 'id',
    'key': 'id',
    'by_key': all_by('blob_key', ['int_contents'] + given('past_files')),
}) }}

with texts as (
    select * from {{ ref('stg_texts') }}
),

used as (
    select blob_key from {{ ref('int_contents') }}
    union all
    {{ given_rows('past_files', 'blob_key') }}
)

select
    blob_key as id,
    content,
    {{ pages_of('content') }} as pages
from texts
where blob_key in (select used.blob_key from used)
