select
    blob_key,
    format,
    title
from {{ source('documents', 'documents') }}
