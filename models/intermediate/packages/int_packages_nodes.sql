{{ config(materialized='table') }}

with projects as (
    select * from {{ ref('int_projects') }}
),

solutions as (
    select * from {{ ref('int_solutions') }}
),

requirements as (
    select * from {{ ref('int_requirements') }}
),

source_roots as (
    select
        project_id,
        list(path order by position, path) as paths
    from {{ ref('int_project_entries') }}
    where kind = 'source_root'
    group by project_id
),

spellings as (
    select
        dependency_id,
        dependency_name,
        registry,
        package,
        name,
        count(*) as mentions
    from requirements
    group by all
)

select * from {{ ref('int_repository_nodes') }}

union all by name

select
    solution_id as id,
    repo,
    'Solution' as type,
    name,
    path,
    name as short_name,
    name as full_name
from solutions

union all by name

select
    projects.project_id as id,
    projects.repo,
    'Project' as type,
    projects.name,
    projects.path,
    projects.name as short_name,
    projects.name as full_name,
    {{ without_nulls("json_object(
        'registry', projects.registry,
        'package', projects.package,
        'version', projects.version,
        'framework', projects.frameworks[1],
        'frameworks', nullif(projects.frameworks, []),
        'output_type', projects.output_type,
        'root_namespace', projects.root_namespace,
        'edition', projects.edition,
        'source_roots', source_roots.paths,
        'test', nullif(projects.is_test, false)
    )") }} as attrs
from projects
left join source_roots on projects.project_id = source_roots.project_id

union all by name

select
    dependency_id as id,
    '' as repo,
    'Dependency' as type,
    dependency_name as name,
    arg_min(spellings.name, (-mentions, spellings.name)) as short_name,
    package as full_name,
    json_object('registry', registry) as attrs
from spellings
group by dependency_id, dependency_name, registry, package
