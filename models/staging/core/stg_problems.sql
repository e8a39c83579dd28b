select
    blob_key,
    line,
    reason
from {{ source('core', 'problems') }}
