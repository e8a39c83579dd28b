{{ config(materialized='table') }}

with documents as (
    select * from {{ ref('int_documents') }}
),

sections as (
    select * from {{ ref('stg_sections') }}
),

placed as (
    select
        sections.* exclude (name),
        documents.document_id,
        documents.repo,
        documents.path,
        documents.format,
        documents.url,
        documents.name_prefix || sections.name as name
    from sections
    inner join documents on sections.blob_key = documents.blob_key
)

select
    *,
    {{ node_id('repo', "'Section'", 'path', 'name') }} as section_id
from placed
