{{ config(materialized='table') }}

with sections as (
    select * from {{ ref('int_sections') }}
),

links as (
    select * from {{ ref('stg_links') }}
)

select
    sections.repo,
    sections.path,
    sections.document_id,
    sections.section_id,
    links.line,
    links.kind,
    links.target,
    links.fragment
from links
inner join sections on links.blob_key = sections.blob_key and links.section = sections.section
