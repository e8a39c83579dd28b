{{ config(materialized='table', meta={
    'key': 'src_id',
    'by_key': all_by('src_id', given('edges') + ['previous.kb_edges']),
}) }}

with edges as (
    select
        *,
        md5(concat(src_id, dst_id, type))::uuid as id
    from {{ ref('int_edges_united') }}
),

repositories as (
    select * from {{ ref('stg_repositories') }}
),

previous as (
    select * from {{ ref('stg_previous_edges') }}
),

builds as (
    select * from {{ ref('stg_builds') }}
)

select
    edges.id,
    edges.src_id,
    edges.dst_id,
    edges.type,
    coalesce(edges.attrs, '{}')::json as attrs,
    coalesce(repositories.git_sha, builds.no_commit) as git_sha,
    coalesce(previous.created_at, builds.built_at) as created_at
from edges
cross join builds
left join repositories on edges.repo = repositories.repo
left join previous on edges.id = previous.id
