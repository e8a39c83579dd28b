select blob_key from {{ ref('int_history_files') }}
