select
    blob_key,
    page_type
from {{ source('web', 'page_details') }}
