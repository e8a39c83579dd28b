select
    family,
    unnest(string_split(built_in_names, ' ')) as name
from {{ ref('language_families') }}
