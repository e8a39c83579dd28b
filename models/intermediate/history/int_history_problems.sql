with past_problems as (
    select
        files.repo,
        files.path,
        problems.line,
        problems.reason,
        commits.short_id,
        starts_with(problems.reason, 'secret masked: ') as is_secret
    from {{ ref('int_history_files') }} as files
    inner join {{ ref('stg_problems') }} as problems on files.blob_key = problems.blob_key
    inner join {{ ref('stg_commits') }} as commits
        on files.repo = commits.repo and files.first_position = commits.position
    where not files.is_live
)

select * from {{ ref('stg_history_problems') }}

union all by name

-- Without this, a symbol that a parser missed would look deleted for no reason.
select
    repo,
    path,
    'as of ' || short_id || ': ' || min(reason) as reason
from past_problems
where not is_secret
group by repo, path, short_id

union all by name

select
    repo,
    path,
    line,
    reason || ', as of ' || short_id as reason
from past_problems
where is_secret
