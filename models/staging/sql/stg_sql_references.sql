select
    blob_key,
    symbol,
    line,
    kind,
    qualifier,
    name,
    is_certain
from {{ source('sql', 'sql_references') }}
