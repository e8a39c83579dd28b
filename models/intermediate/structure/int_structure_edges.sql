{{ config(materialized='table') }}

with directories as (
    select * from {{ ref('int_directories') }}
),

repositories as (
    select * from {{ ref('stg_repositories') }}
),

entries as (
    select
        repo,
        directory,
        name,
        node_id
    from directories
    union all
    select
        repo,
        directory,
        name,
        node_id
    from {{ ref('stg_files') }}
)

select
    entries.repo,
    coalesce(directories.node_id, repositories.node_id) as src_id,
    entries.node_id as dst_id,
    'CONTAINS' as type,
    json_object(
        'order',
        row_number() over (partition by entries.repo, entries.directory order by entries.name) - 1
    ) as attrs
from entries
inner join repositories on entries.repo = repositories.repo
left join directories on entries.repo = directories.repo and entries.directory = directories.path
