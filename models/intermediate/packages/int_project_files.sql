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
            when regexp_matches(path, '(?i)\.(py[iw]?|ipynb)$') then 'pypi'
            when regexp_matches(path, '(?i)\.([cm]?[jt]s|[jt]sx|vue|svelte|astro)$') then 'npm'
            when path ilike '%.rs' then 'crates.io'
            when path ilike '%.go' then 'go'
            when path ilike '%.php' then 'packagist'
            when path ilike '%.rb' then 'rubygems'
            when regexp_matches(path, '(?i)\.(java|kt)$') then 'maven'
        end as registry,
        unnest({{ ancestor_paths('directory') }}) as folder
    from files
    where registry is not null
),

-- Gradle compiles only its source sets, and one folder may be a source set of several projects.
source_sets as (
    select project_id, repo, location as folder from {{ ref('int_gradle_values') }}
    where kind = 'sources'
),

memberships as (
    select
        sources.file_id,
        arg_max(projects.project_id, (length(projects.directory), projects.path)) as project_id
    from sources
    inner join projects
        on
            sources.repo = projects.repo
            and sources.registry = projects.registry
            and sources.folder = projects.directory
    anti join source_sets on projects.project_id = source_sets.project_id
    -- A Cargo.toml that is only a workspace compiles nothing.
    where projects.registry != 'crates.io' or projects.package is not null
    group by sources.file_id

    union

    select sources.file_id, source_sets.project_id
    from sources
    inner join source_sets
        on sources.repo = source_sets.repo and sources.folder = source_sets.folder
    where sources.registry = 'maven'

    union all

    select compiled.file_id, projects.project_id
    from compiled
    inner join projects on compiled.project_file_id = projects.file_id
)

select
    files.file_id,
    files.repo,
    files.path,
    projects.project_id,
    projects.registry
from memberships
inner join files on memberships.file_id = files.file_id
inner join projects on memberships.project_id = projects.project_id
