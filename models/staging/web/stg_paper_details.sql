select
    blob_key,
    authors,
    published_date,
    doi,
    arxiv_id,
    page_count,
    title_key,
    bibliography,
    cited_dois,
    cited_arxiv_ids
from {{ source('web', 'paper_details') }}
