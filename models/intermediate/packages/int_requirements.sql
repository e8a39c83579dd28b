{{ config(materialized='table') }}

with repositories as (
    select * from {{ ref('stg_origins') }}
),

members as (
    select * from {{ ref('int_workspace_members') }}
),

projects as (
    select
        projects.*,
        -- Test data often borrows the name of a real package, where names have no owner's part.
        projects.registry in ('npm', 'pypi', 'crates.io')
        and regexp_matches(projects.path, '(?i)(^|/)_*(tests?|fixtures?|testdata)_*/')
            as is_test_data,
        lower(repositories.url) as repository_url,
        repositories.forked_from is not null as is_fork,
        {{ join_path('repositories.location', 'projects.directory') }} as location
    from {{ ref('int_projects') }} as projects
    inner join repositories on projects.repo = repositories.repo
),

declared as (
    select
        *,
        bool_and(is_dev) filter (where scope is distinct from 'locked')
            over (partition by repo, project_id, registry, package) as declared_as_dev
    from {{ ref('int_requirements_declared') }}
),

requirements as materialized (
    select
        -- A lock file also has what other packages require, and may not say what each is for.
        * replace (
            if(scope = 'locked' and declared_as_dev is null, 'indirect', scope) as scope,
            if(scope = 'locked', coalesce(declared_as_dev, is_dev), is_dev) as is_dev
        ),
        row_number() over () as requirement_id,
        registry || ':' || package as dependency_name,
        coalesce(url, location) is not null as is_located
    from declared
    -- An extra that names its own project only bundles other extras, and `-e .` only installs it.
    where not exists (
        select 1 from projects
        where
            declared.project_id = projects.project_id
            and (declared.package = projects.package or declared.location = projects.location)
            and declared.registry = 'pypi'
    )
),

candidates as (
    select
        requirements.requirement_id,
        projects.project_id,
        projects.repo,
        projects.path,
        'path' as via,
        [true, true, true, true, true] as merits
    from requirements
    inner join projects
        on requirements.registry = projects.registry and requirements.location = projects.location

    union all

    select
        requirements.requirement_id,
        projects.project_id,
        projects.repo,
        projects.path,
        if(theirs.project_id is null, 'package', 'workspace') as via,
        [
            false,
            theirs.project_id is not null,
            projects.repo = requirements.repo,
            lower(requirements.url) is not distinct from coalesce(projects.repository_url, ''),
            -- A registry has the original, not a fork or a second worktree of it.
            not projects.is_fork and not contains(projects.repo, '@')
        ] as merits
    from requirements
    inner join projects
        on
            requirements.registry = projects.registry
            and requirements.source_package = projects.package
    left join members as ours on requirements.project_id = ours.project_id
    left join members as theirs
        on
            projects.project_id = theirs.project_id
            and ours.repo = theirs.repo
            and ours.directory = theirs.directory
    where
        projects.project_id is distinct from requirements.project_id
        and (
            theirs.project_id is not null
            or (not projects.is_test_data and (not projects.is_private or requirements.is_located))
        )
),

best as (
    select * from candidates
    qualify rank() over (partition by requirement_id order by merits desc) = 1
),

providers as (
    select
        requirement_id,
        list(distinct repo order by repo) as provider_repos,
        arg_min(project_id, (length(path), path)) as provider_id,
        arg_min(via, (length(path), path)) as via
    from best
    group by requirement_id
)

select
    requirements.* exclude (requirement_id, declared_as_dev, location, is_located, source_package),
    providers.provider_repos,
    providers.via,
    {{ node_id("''", "'Dependency'", 'null', 'requirements.dependency_name') }} as dependency_id,
    if(len(providers.provider_repos) = 1, providers.provider_id, null) as provider_id
from requirements
left join providers on requirements.requirement_id = providers.requirement_id
