select
    blob_key,
    section,
    name,
    is_label
from {{ source('documents', 'anchors') }}
