{{ config(materialized='table') }}

with working_trees as (
    select * from {{ ref('stg_commits') }}
    where is_working_tree
),

past as (
    select * from {{ ref('stg_tree_updates') }}
),

-- A submodule or a nested clone has commits of its own, which are not read.
live as (
    select
        files.repo,
        working_trees.position,
        files.path,
        contents.hash as blob_id,
        files.blob_key,
        files.language
    from {{ ref('stg_files') }} as files
    inner join {{ ref('stg_file_contents') }} as contents
        on files.repo = contents.repo and files.path = contents.path
    inner join working_trees on files.repo = working_trees.repo
    anti join {{ ref('stg_clones') }} as clones
        on files.repo = clones.repo and starts_with(files.path, clones.path || '/')
),

updates as (
    select * from past
    union all by name
    select * from live
    union all by name
    select distinct
        past.repo,
        working_trees.position,
        past.path
    from past
    inner join working_trees on past.repo = working_trees.repo
    anti join live on past.repo = live.repo and past.path = live.path
),

real_updates as (
    select * from updates
    qualify blob_key is distinct from lag(blob_key) over (partition by repo, path order by position)
),

stretches as (
    select
        real_updates.* exclude (position),
        real_updates.position as first_position,
        lead(real_updates.position - 1, 1, working_trees.position) over (
            partition by real_updates.repo, real_updates.path order by real_updates.position
        ) as last_position,
        last_position = working_trees.position as is_live
    from real_updates
    inner join working_trees on real_updates.repo = working_trees.repo
),

-- Git may check a file out with other line ends than it stores, so texts are compared, not blobs.
texts as (
    select
        blob_key,
        md5(content) as hash,
        line_count,
        strlen(content) as text_end
    from {{ ref('stg_texts') }} as stored
    semi join stretches on stored.blob_key = stretches.blob_key
)

select
    stretches.*,
    texts.line_count,
    texts.text_end,
    coalesce(texts.hash, stretches.blob_id) as hash
from stretches
left join texts on stretches.blob_key = texts.blob_key
where stretches.blob_key is not null
