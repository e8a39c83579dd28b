{{ config(materialized='table') }}

with files as (
    select classes.repo, classes.language, code.family, files.language is not null as is_read
    from {{ ref('int_files_classified') }} as classes
    inner join {{ ref('stg_files') }} as files on classes.file_id = files.file_id
    left join {{ ref('stg_code_files') }} as code on classes.file_id = code.file_id
    where classes.language is not null
)

select
    files.repo,
    files.language,
    coalesce(known.category, 'code') as category,
    count(*) as files,
    bool_or(files.is_read) as is_read,
    min(files.family) as family
from files
left join {{ ref('file_languages') }} as known on files.language = known.language
group by files.repo, files.language, known.category
order by all
