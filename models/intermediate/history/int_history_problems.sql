select * from {{ ref('stg_history_problems') }}

union all

-- Without this, a symbol that a parser missed would look deleted for no reason.
select
    files.repo,
    files.path,
    'as of ' || commits.short_id || ': ' || min(problems.reason) as reason
from {{ ref('int_history_files') }} as files
inner join {{ ref('stg_problems') }} as problems on files.blob_key = problems.blob_key
inner join {{ ref('stg_commits') }} as commits
    on files.repo = commits.repo and files.first_position = commits.position
where not files.is_live
group by files.repo, files.path, commits.short_id
