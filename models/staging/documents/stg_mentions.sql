select
    blob_key,
    section,
    line,
    qualifiers,
    name,
    is_word
from {{ source('documents', 'mentions') }}
