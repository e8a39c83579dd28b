with requirements as (
    select * from {{ ref('int_requirements') }}
),

projects as (
    select * from {{ ref('int_projects') }}
),

repositories as (
    select * from {{ ref('stg_repositories') }}
),

-- Each requirement counts for its repository and, where it has one, for its project.
requirers as (
    select
        requirements.* exclude (is_dev),
        unnest([requirements.project_id, repositories.node_id]) as src_id,
        -- What a repository's tests and examples need to run, it needs only for development.
        unnest([
            requirements.is_dev,
            requirements.is_dev or projects.is_test is true or regexp_matches(
                requirements.path, '(?i)(^|/)(tests?|e2e|examples?|samples?|docs?|benchmarks?)/'
            )
        ]) as is_dev
    from requirements
    inner join repositories on requirements.repo = repositories.repo
    left join projects on requirements.project_id = projects.project_id
)

select
    repo,
    src_id,
    dependency_id as dst_id,
    'REQUIRES' as type,
    -- A package may be named several times. What is needed to run outranks the rest.
    {{ without_nulls("json_object(
        'version', any_value(
            version order by is_dev, is_optional, is_listed, length(path), path, version
        ),
        'versions', if(
            count(distinct version) > 1,
            list(distinct version order by version) filter (version is not null),
            null
        ),
        'dev', bool_and(is_dev),
        'optional', first(is_optional order by is_dev, is_optional),
        'registry', min(registry),
        'scopes', list(distinct scope order by scope) filter (scope is not null),
        'manifests', list(distinct path order by path)
    )") }} as attrs
from requirers
where src_id is not null
group by repo, src_id, dependency_id

union all

select distinct
    '' as repo,
    requirements.dependency_id as src_id,
    repositories.node_id as dst_id,
    'RESOLVES_TO' as type,
    null::json as attrs
from requirements
inner join repositories on requirements.provider_repos = [repositories.repo]
