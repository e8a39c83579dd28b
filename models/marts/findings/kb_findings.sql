{{ config(materialized='table') }}

with united as (
    {{ given_rows('findings', 'repo, path, line, rule, severity, message') }}
),

-- Code that the default build leaves out may rely on what only another build has.
inactive as (
    select files.repo, files.path, lines.first_line, lines.last_line, files.rules
    from {{ ref('int_inactive_lines') }} as lines
    inner join {{ ref('int_files_checked') }} as files on lines.file_id = files.file_id
),

excuses as (
    select repo, path, first_line, last_line, rules, still_warns from {{ ref('stg_excuses') }}
    union all
    select *, false as still_warns from inactive
)

select
    united.repo,
    united.path,
    united.line::integer as line,
    united.rule,
    if(count(excuses.path) > 0, 'warning', min(united.severity)) as severity,
    united.message
from united
anti join {{ ref('stg_ignore_settings') }} as settings
    on
        united.repo = settings.repo
        and united.rule = settings.rule
        and regexp_matches(united.path, settings.path_regex)
left join excuses
    on
        united.repo = excuses.repo
        and united.path = excuses.path
        and united.rule in excuses.rules
        -- A finding with no line is about the whole file.
        and coalesce(united.line between excuses.first_line and excuses.last_line, true)
group by united.repo, united.path, united.line, united.rule, united.message
having bool_and(excuses.still_warns) is not false
order by all
