{{ config(materialized='table') }}

with documents as (
    select * from {{ ref('int_documents') }}
),

sections as (
    select * from {{ ref('int_sections') }}
),

resolved as (
    select * from {{ ref('int_links_resolved') }}
    union all by name
    select * from {{ ref('int_mentions_resolved') }}
),

ordered as (
    select
        sections.repo,
        sections.section_id,
        coalesce(parents.section_id, sections.document_id) as parent_id,
        row_number() over siblings - 1 as position,
        lead(sections.section_id) over siblings as next_id
    from sections
    left join sections as parents
        on sections.document_id = parents.document_id and sections.parent = parents.section
    window
        siblings as (partition by sections.document_id, sections.parent order by sections.section)
),

containment as (
    select
        repo,
        file_node_id as src_id,
        document_id as dst_id,
        'CONTAINS' as type,
        json_object('order', 0) as attrs
    from documents
    where file_node_id is not null
    union all
    select
        repo,
        parent_id as src_id,
        section_id as dst_id,
        'CONTAINS' as type,
        json_object('order', position) as attrs
    from ordered
),

succession as (
    select
        repo,
        section_id as src_id,
        next_id as dst_id,
        'FOLLOWED_BY' as type
    from ordered
    where next_id is not null
),

cross_references as (
    select
        repo,
        section_id as src_id,
        target_id as dst_id,
        'REFERENCES' as type,
        json_object('line', min(line)) as attrs
    from resolved
    where section_id != target_id
    group by repo, section_id, target_id
)

select * from containment
union all by name
select * from succession
union all by name
select * from cross_references
