{{ config(materialized='table', meta={'id': 'id'}) }}

with documents as (
    select * from {{ ref('int_documents') }}
),

sections as (
    select * from {{ ref('int_sections') }}
),

doc_nodes as (
    select
        document_id as id,
        repo,
        type,
        name,
        path,
        name as short_name,
        format as language,
        json_object('title', coalesce(title, name), 'format', format) as attrs
    from documents
    where type = 'Doc'
),

section_nodes as (
    select
        section_id as id,
        repo,
        'Section' as type,
        name,
        path,
        heading as short_name,
        format as language,
        line_start,
        line_end,
        {{ without_nulls(
            "json_object('level', level, 'anchor', anchor, 'page', page, 'url', url, 'hash', hash)"
        ) }} as attrs,
        blob_key,
        text_start,
        text_end,
        byte_start,
        byte_end
    from sections
)

select * from doc_nodes
union all by name
select * from section_nodes
