{{ config(materialized='table') }}

with documents as (
    select * from {{ ref('int_documents') }}
),

pages as (
    select * from {{ ref('int_web_pages') }}
),

details as (
    select * from {{ ref('stg_page_details') }}
),

papers as (
    select * from {{ ref('int_papers') }}
),

domain_nodes as (
    select
        domain_id as id,
        '' as repo,
        'Domain' as type,
        url as name,
        host as short_name,
        json_object('url', url, 'name', host, 'crawled_at', crawled_at) as attrs
    from {{ ref('int_domains') }}
),

page_nodes as (
    select
        documents.document_id as id,
        documents.repo,
        documents.type,
        documents.name,
        documents.format as language,
        coalesce(documents.title, documents.url) as short_name,
        json_object(
            'url', documents.url,
            'title', coalesce(documents.title, documents.url),
            'page_type', details.page_type,
            'fetched_at', pages.fetched_at
        ) as attrs
    from documents
    inner join pages on documents.url = pages.url
    inner join details on documents.blob_key = details.blob_key
),

paper_nodes as (
    select
        papers.document_id as id,
        papers.repo,
        'Paper' as type,
        papers.name,
        papers.path,
        'pdf' as language,
        coalesce(papers.title, papers.name) as short_name,
        {{ without_nulls("json_object(
            'title', coalesce(papers.title, papers.name),
            'authors', papers.authors,
            'published_date', papers.published_date,
            'doi', papers.doi,
            'arxiv_id', papers.arxiv_id,
            'pages', papers.page_count,
            'url', if(starts_with(papers.url, 'http'), papers.url, null),
            'path', if(starts_with(papers.url, 'file:'), pages.source, papers.path),
            'fetched_at', pages.fetched_at
        )") }} as attrs
    from papers
    left join pages on papers.url = pages.url
)

select * from domain_nodes
union all by name
select * from page_nodes
union all by name
select * from paper_nodes
