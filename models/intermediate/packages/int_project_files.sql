{{ config(materialized='table') }}

with files as (
    select * from {{ ref('stg_files') }}
),

projects as (
    select * from {{ ref('int_projects') }}
),

compiled as (
    select * from {{ ref('int_msbuild_compiled') }}
),

sources as (
    select
        file_id,
        repo,
        case
            when regexp_matches(path, '(?i)\.py[iw]?$') then 'pypi'
            when regexp_matches(path, '(?i)\.([cm]?[jt]s|[jt]sx)$') then 'npm'
            when path ilike '%.rs' then 'crates.io'
            when path ilike '%.go' then 'go'
            when path ilike '%.java' then 'maven'
        end as registry,
        unnest({{ ancestor_paths('directory') }}) as folder
    from files
    where registry is not null
),

memberships as (
    select
        sources.file_id,
        arg_max(projects.file_id, (length(projects.directory), projects.file_id)) as project_file_id
    from sources
    inner join projects
        on
            sources.repo = projects.repo
            and sources.registry = projects.registry
            and sources.folder = projects.directory
    -- A Cargo.toml that is only a workspace compiles nothing.
    where projects.registry != 'crates.io' or projects.package is not null
    group by sources.file_id

    union all

    select
        file_id,
        project_file_id
    from compiled
)

select
    files.file_id,
    files.repo,
    files.path,
    projects.project_id,
    projects.registry
from memberships
inner join files on memberships.file_id = files.file_id
inner join projects on memberships.project_file_id = projects.file_id
