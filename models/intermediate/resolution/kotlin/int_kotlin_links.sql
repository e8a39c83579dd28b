with files as (
    select file_id, repo, family, name from {{ ref('stg_code_files') }}
    where language = 'kotlin'
),

packages as (
    select file_id, max(namespace) as namespace from {{ ref('stg_code_definitions') }}
    where role = 'namespace'
    group by file_id
)

-- Java calls the top-level functions of `utils.kt` as the static methods of `UtilsKt`.
select distinct
    {{ namespace_module('files.repo', 'files.family', 'packages.namespace') }} as module,
    upper(files.name[1]) || regexp_replace(files.name[2:-4], '\W', '_', 'g') || 'Kt' as name,
    module as target
from files
inner join packages on files.file_id = packages.file_id
