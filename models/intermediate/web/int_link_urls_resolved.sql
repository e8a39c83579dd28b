{{ config(materialized='table') }}

with documents as (
    select * from {{ ref('int_documents') }}
    where url is not null
),

aliases as (
    select * from {{ ref('stg_web_aliases') }}
),

targets as (
    select distinct target
    from {{ ref('int_section_links') }}
    where kind = 'url'
),

addresses as (
    select
        url as address,
        false as is_alias,
        url,
        document_id
    from documents
    union all
    select
        aliases.alias as address,
        true as is_alias,
        documents.url,
        documents.document_id
    from aliases
    inner join documents on aliases.url = documents.url
)

-- Servers redirect between http and https, and to a last slash, so links differ in those freely.
select
    targets.target,
    addresses.document_id as target_document_id
from targets
inner join addresses
    on
        rtrim(regexp_replace(targets.target, '^https?', ''), '/')
        = rtrim(regexp_replace(addresses.address, '^https?', ''), '/')
qualify row_number() over (
    partition by targets.target
    order by targets.target != addresses.address, addresses.is_alias, addresses.url
) = 1
