select blob_key, symbol from {{ source('sql', 'sql_complete_tables') }}
