select built_at from {{ source('core', 'builds') }}
