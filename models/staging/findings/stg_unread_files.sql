select repo, path from {{ source('core', 'unread_files') }}
