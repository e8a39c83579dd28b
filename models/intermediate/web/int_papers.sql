with documents as (
    select * from {{ ref('int_documents') }}
),

details as (
    select * from {{ ref('stg_paper_details') }}
)

select
    details.* exclude (blob_key, doi, arxiv_id),
    documents.document_id,
    documents.repo,
    documents.path,
    documents.name,
    documents.title,
    documents.url,
    documents.blob_key,
    -- A preprint or a publisher's copy may bear its identifier only in its address.
    coalesce(
        details.doi,
        nullif(lower(regexp_extract(documents.url, '/(10\.\d{4,9}/[^?]+?)(\.pdf)?(\?|$)', 1)), '')
    ) as doi,
    coalesce(
        details.arxiv_id,
        nullif(regexp_extract(documents.url, '//([a-z]+\.)?arxiv\.org/pdf/(\d{4}\.\d{4,5})', 2), '')
    ) as arxiv_id
from documents
inner join details on documents.blob_key = details.blob_key
