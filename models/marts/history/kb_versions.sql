{{ config(materialized='table') }}

with commits as (
    select * from {{ ref('stg_commits') }}
),

versions as (
    select * from {{ ref('stg_versions') }}
)

select
    versions.node_id as id,
    commits.repo,
    -- No name of git's can hold a space.
    coalesce(versions.name, 'working tree') as name,
    coalesce(replace(versions.kind, 'default_', ''), 'working tree') as kind,
    commits.commit_id as commit,
    versions.released_at,
    commits.position,
    commits.parents,
    commits.is_cut_short
from commits
left join versions on commits.repo = versions.repo and commits.position = versions.position
order by commits.repo, commits.position, versions.name
