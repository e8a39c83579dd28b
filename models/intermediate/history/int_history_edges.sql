{{ config(materialized='table') }}

with repositories as (
    select * from {{ ref('stg_repositories') }}
),

versions as (
    select
        versions.*,
        commits.commit_id,
        commits.replaces
    from {{ ref('stg_versions') }} as versions
    inner join {{ ref('stg_commits') }} as commits
        on versions.repo = commits.repo and versions.position = commits.position
),

-- The head of a side branch is work in progress, which replaces no release.
releases as (
    select * from versions
    where kind != 'branch'
),

successors as (
    select
        *,
        unnest(replaces) as replaced
    from releases
),

successions as (
    select
        older.repo,
        older.node_id as src_id,
        newer.node_id as dst_id,
        newer.commit_id,
        newer.released_at as replaced_at
    from successors as newer
    inner join releases as older on newer.repo = older.repo and newer.replaced = older.position

    union all by name

    select * from {{ ref('int_history_replacements') }}
),

-- The last version before a branch parted from the default one, or else that branch itself.
branch_points as (
    select
        branches.repo,
        branches.node_id as src_id,
        branches.branch_point,
        first(
            releases.node_id order by releases.kind = 'default_branch', releases.name
        ) as dst_id
    from versions as branches
    inner join releases
        on
            branches.repo = releases.repo
            and (branches.branched_from = releases.position or releases.kind = 'default_branch')
    where branches.branch_point is not null
    group by all
)

select
    versions.repo,
    repositories.node_id as src_id,
    versions.node_id as dst_id,
    'CONTAINS' as type,
    json_object(
        'order',
        row_number() over (partition by versions.repo order by versions.position, versions.name) - 1
    ) as attrs
from versions
inner join repositories on versions.repo = repositories.repo

union all

select
    repo,
    src_id,
    dst_id,
    'REPLACED_BY' as type,
    json_object('replaced_at', replaced_at, 'commit', commit_id) as attrs
from successions

union all

select
    repo,
    src_id,
    dst_id,
    'BRANCHED_FROM' as type,
    json_object('commit', branch_point) as attrs
from branch_points
