-- `vendor` is also a word of trade, so its name alone does not make a folder someone else's code.

with

files as (
    select * from {{ ref('stg_files') }}
),

above as (
    select repo, name, directory, unnest({{ ancestor_paths('directory') }}) as path
    from files
    where contains(directory, 'vendor') or contains(directory, 'third')
),

candidates as (
    select
        repo,
        path,
        bool_or(
            directory = path
            and regexp_full_match(name, {{ given_pattern('own_package_files') }})
        ) as is_own_package,
        bool_or(
            regexp_full_match(
                name, '(LICEN[CS]E|COPYING)([-._].*)?|(vendor|modules)\.txt|.*\.min\.(js|css)'
            )
        ) as holds_others_file
    from above
    where regexp_matches(path, '(^|/)(vendor|third[-_]?party)$')
    group by repo, path
),

projects as (
    select distinct repo, directory from files
    where name in ({{ given_values('project_files') }})
)

select candidates.repo, candidates.path
from candidates
left join projects
    on
        candidates.repo = projects.repo
        and {{ parent_path('candidates.path') }} = projects.directory
where
    not candidates.is_own_package
    and (
        candidates.holds_others_file
        or projects.repo is not null
        or regexp_full_match(candidates.path, '[^/]+|[^/]+/third[^/]+')
        or regexp_matches(
            candidates.path,
            '(^|/)(_?static|assets|public|wwwroot|js|s?css|javascripts|stylesheets)/[^/]+$'
        )
    )
