{{ config(materialized='table') }}

with projects as (
    select * from {{ ref('int_projects') }}
),

solutions as (
    select * from {{ ref('int_solutions') }}
),

repositories as (
    select * from {{ ref('int_repositories_described') }}
),

files as (
    select * from {{ ref('stg_files') }}
),

children as (
    select
        files.repo,
        files.node_id as src_id,
        projects.project_id as dst_id,
        files.path
    from projects
    inner join files on projects.file_id = files.file_id

    union all

    select
        repo,
        file_node_id as src_id,
        solution_id as dst_id,
        path
    from solutions

    union all

    select distinct
        solutions.repo,
        solutions.solution_id as src_id,
        projects.project_id as dst_id,
        projects.repo || '/' || projects.path as path
    from solutions
    inner join {{ ref('int_dotnet_references') }} as listed on solutions.file_id = listed.file_id
    inner join projects on listed.referenced_id = projects.project_id

    union all

    select
        files.repo,
        members.project_id as src_id,
        files.node_id as dst_id,
        files.path
    from {{ ref('int_project_files') }} as members
    inner join files on members.file_id = files.file_id
)

select
    repo,
    src_id,
    dst_id,
    'CONTAINS' as type,
    json_object('order', row_number() over (partition by src_id order by path, dst_id) - 1) as attrs
from children

union all by name

select distinct
    projects.repo,
    links.project_id as src_id,
    links.visible_id as dst_id,
    'REFERENCES' as type
from {{ ref('int_project_links') }} as links
inner join projects on links.project_id = projects.project_id

union all by name

select * from {{ ref('int_dependency_edges') }}

union all by name

select
    repo,
    node_id as src_id,
    {{ node_id("''", "'Owner'", 'null', 'owner_name') }} as dst_id,
    'OWNED_BY' as type
from repositories
where owner is not null

union all by name

select
    repo,
    node_id as src_id,
    source_id as dst_id,
    'FORKED_FROM' as type
from {{ ref('int_forks') }}
