{{ config(materialized='table') }}

with recursive files as (
    select file_id, repo, path, name, directory from {{ ref('stg_code_files') }}
    where family = 'rust' and not is_library
),

entries as (
    select * from {{ ref('int_project_entries') }}
    where registry = 'crates.io'
),

project_files as (
    select * from {{ ref('int_project_files') }}
),

parents as (
    select * from {{ ref('int_rust_parents') }}
),

crates as (
    select
        files.file_id,
        arg_min(entries.name, (entries.kind != 'lib', entries.name)) as name
    from files
    inner join entries on files.repo = entries.repo and files.path = entries.path
    group by files.file_id
),

-- Each file has one parent at most and a root has none, so no cycle is ever entered.
tree as (
    select
        files.file_id,
        [files.file_id] as ancestor_ids,
        coalesce(crates.name, if(
            files.name in ('lib.rs', 'main.rs', 'mod.rs'),
            coalesce(nullif(regexp_extract(files.directory, '([^/]*?)(/?src)?$', 1), ''), 'crate'),
            files.name[:-4]
        )) as full_name
    from files
    left join crates on files.file_id = crates.file_id
    where files.file_id not in (select parents.file_id from parents)
    union all
    select
        parents.file_id,
        list_prepend(parents.file_id, tree.ancestor_ids) as ancestor_ids,
        tree.full_name || '::' || parents.name as full_name
    from tree
    inner join parents on tree.file_id = parents.parent_id
)

select
    files.file_id,
    files.path,
    project_files.project_id,
    'rust:' || files.file_id as module,
    coalesce(tree.full_name, files.name[:-4]) as full_name,
    coalesce(tree.ancestor_ids, [files.file_id]) as ancestor_ids,
    coalesce(tree.ancestor_ids[-1], files.file_id) as root_id
from files
left join tree on files.file_id = tree.file_id
left join project_files on files.file_id = project_files.file_id
