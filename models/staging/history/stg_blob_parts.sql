select
    blob_key,
    'Symbol' as type,
    name,
    short_name,
    kind,
    signature,
    hash,
    line_start,
    line_end,
    text_start,
    text_end
from {{ source('core', 'symbols') }}
where kind != 'comment'

union all

select
    blob_key,
    'Section' as type,
    name,
    heading as short_name,
    null as kind,
    null as signature,
    hash,
    line_start,
    line_end,
    text_start,
    text_end
from {{ source('documents', 'sections') }}
