{{ config(materialized='table') }}

with files as (
    select classes.repo, classes.language, files.language is not null as is_read
    from {{ ref('int_files_classified') }} as classes
    inner join {{ ref('stg_files') }} as files on classes.file_id = files.file_id
    where classes.language is not null
)

select
    files.repo,
    files.language,
    coalesce(known.category, 'code') as category,
    count(*) as files,
    bool_or(files.is_read) as is_read
from files
left join {{ ref('file_languages') }} as known on files.language = known.language
group by files.repo, files.language, known.category
order by all
