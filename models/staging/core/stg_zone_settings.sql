select
    repo,
    pattern,
    path_regex,
    addon_kind
from {{ source('core', 'zone_settings') }}
