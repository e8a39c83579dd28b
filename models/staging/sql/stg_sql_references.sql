select
    blob_key,
    symbol,
    line,
    kind,
    qualifier,
    name
from {{ source('sql', 'sql_references') }}
