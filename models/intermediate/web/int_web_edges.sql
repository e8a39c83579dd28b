{{ config(materialized='table') }}

with documents as (
    select * from {{ ref('int_documents') }}
),

pages as (
    select * from {{ ref('int_web_pages') }}
),

domains as (
    select * from {{ ref('int_domains') }}
),

links as (
    select * from {{ ref('int_section_links') }}
    where kind = 'url'
),

urls as (
    select * from {{ ref('int_link_urls_resolved') }}
),

containment as (
    select
        '' as repo,
        domains.domain_id as src_id,
        documents.document_id as dst_id,
        'CONTAINS' as type,
        json_object(
            'order', row_number() over (partition by domains.domain_id order by pages.url) - 1
        ) as attrs
    from pages
    inner join domains on pages.source = domains.url
    inner join documents on pages.url = documents.url
),

-- A link on a page counts for its section and for the page.
linking as (
    select
        links.repo,
        urls.target_document_id,
        unnest([links.section_id, if(documents.type = 'Page', links.document_id, null)]) as src_id
    from links
    inner join urls on links.target = urls.target
    inner join documents on links.document_id = documents.document_id
    where links.document_id != urls.target_document_id
),

hyperlinks as (
    select distinct
        repo,
        src_id,
        target_document_id as dst_id,
        'LINKS_TO' as type
    from linking
    where src_id is not null
),

citations as (
    select
        repo,
        document_id as src_id,
        cited_id as dst_id,
        'REFERENCES' as type,
        json_object('by', matched_by) as attrs
    from {{ ref('int_paper_citations') }}
)

select * from containment
union all by name
select * from hyperlinks
union all by name
select * from citations
