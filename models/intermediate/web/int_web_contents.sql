select
    '' as repo,
    null::varchar as path,
    blob_key,
    {{ node_id("''", 'type', 'null', 'url') }} as node_id,
    name_prefix,
    if(starts_with(url, 'file:'), source, url) as problem_path
from {{ ref('int_web_pages') }}
