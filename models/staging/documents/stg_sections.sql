select
    blob_key,
    section,
    parent,
    name,
    heading,
    level,
    anchor,
    page,
    hash,
    line_start,
    line_end,
    byte_start,
    byte_end,
    text_start,
    text_end
from {{ source('documents', 'sections') }}
