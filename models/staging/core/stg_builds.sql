select built_at, no_commit from {{ source('core', 'builds') }}
