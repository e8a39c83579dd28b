select
    blob_key,
    symbol,
    line,
    kind,
    qualifier,
    name,
    is_certain,
    rule,
    column_name,
    excluded,
    into_qualifier,
    into_name,
    into_column
from {{ source('sql', 'sql_references') }}
