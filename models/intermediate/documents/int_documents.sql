{{ config(materialized='table') }}

with files as (
    select * from {{ ref('stg_files') }}
),

documents as (
    select * from {{ ref('stg_documents') }}
),

pages as (
    select * from {{ ref('int_web_pages') }}
),

in_repositories as (
    select
        files.repo,
        files.path,
        files.name,
        files.directory,
        files.blob_key,
        files.node_id as file_node_id,
        documents.format,
        documents.title,
        if(documents.format = 'pdf', 'Paper', 'Doc') as type,
        '' as name_prefix
    from files
    inner join documents on files.blob_key = documents.blob_key
),

added as (
    select
        '' as repo,
        pages.url as name,
        pages.blob_key,
        documents.format,
        documents.title,
        pages.type,
        pages.name_prefix,
        pages.url
    from pages
    inner join documents on pages.blob_key = documents.blob_key
),

united as (
    select * from in_repositories
    union all by name
    select * from added
)

select
    *,
    {{ node_id('repo', 'type', 'path', 'name') }} as document_id
from united
