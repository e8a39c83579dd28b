select
    blob_key,
    section,
    line,
    kind,
    target,
    fragment
from {{ source('documents', 'links') }}
