select
    blob_key,
    symbol,
    kind,
    qualifier,
    name
from {{ source('sql', 'sql_definitions') }}
