select
    '' as repo,
    url as path,
    null::integer as line,
    reason
from {{ ref('stg_web_failures') }}
