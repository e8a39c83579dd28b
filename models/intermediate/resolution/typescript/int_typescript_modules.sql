with files as (
    select * from {{ ref('stg_code_files') }}
    where family = 'typescript' and not is_library
)

select
    file_id,
    'typescript:' || file_id as module,
    -- An index file is its folder's module, as imports have it.
    regexp_replace(path, '(?i)(/index)?(\.d)?\.\w+$', '') as full_name,
    path
from files
