with files as (
    select * from {{ ref('int_history_files') }}
),

working_trees as (
    select
        repo,
        position,
        parents[1] as parent
    from {{ ref('stg_commits') }}
    where is_working_tree and parents != []
),

from_git as (
    select * from {{ ref('stg_file_changes') }}
),

uncommitted as (
    select
        files.repo,
        working_trees.parent,
        working_trees.position,
        files.path
    from working_trees
    inner join files on working_trees.repo = files.repo
    where files.is_live or working_trees.parent between files.first_position and files.last_position
    group by all
    having count(distinct files.blob_key) = 2 or not (
        bool_or(files.is_live)
        and bool_or(working_trees.parent between files.first_position and files.last_position)
    )
),

renamed as (
    select
        repo,
        position,
        unnest([old_path, path]) as path
    from from_git
    semi join working_trees
        on from_git.repo = working_trees.repo and from_git.position = working_trees.position
),

changes as (
    select * from from_git
    union all by name
    select
        *,
        path as old_path
    from uncommitted
    anti join renamed
        on
            uncommitted.repo = renamed.repo
            and uncommitted.position = renamed.position
            and uncommitted.path = renamed.path
),

sides as (
    select
        repo,
        parent,
        position,
        coalesce(path, old_path) as file_pair,
        unnest([true, false]) as is_old,
        unnest([old_path, path]) as side_path,
        unnest([parent, position]) as side_position
    from changes
)

select
    sides.repo,
    sides.parent,
    sides.position,
    sides.file_pair,
    sides.is_old,
    files.path,
    files.first_position
from sides
inner join files
    on
        sides.repo = files.repo
        and sides.side_path = files.path
        and sides.side_position between files.first_position and files.last_position
