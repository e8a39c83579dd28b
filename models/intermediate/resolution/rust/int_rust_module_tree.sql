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

declared_files as (
    select * from {{ ref('int_rust_declared_files') }}
),

module_names as (
    select
        definitions.file_id as parent_id,
        paths.specifier,
        -- `mod a/b` was declared within an inline module, which is part of its name.
        min(if(
            starts_with(paths.specifier, 'mod '),
            replace(paths.specifier[5:], '/', '::'),
            definitions.name
        )) as name
    from {{ ref('stg_code_definitions') }} as definitions
    inner join {{ ref('stg_code_paths') }} as paths on definitions.target_id = paths.path_id
    where definitions.family = 'rust' and definitions.symbol is not null
    group by definitions.file_id, paths.specifier
),

crates as (
    select
        files.file_id,
        arg_min(entries.name, (entries.kind != 'lib', entries.name)) as name,
        bool_or(entries.kind = 'lib') as is_library
    from files
    inner join entries on files.repo = entries.repo and files.path = entries.path
    group by files.file_id
),

-- A file that several crates declare, as tests do with shared helpers, is placed in one of them.
parents as (
    select
        declared_files.file_id,
        declared_files.parent_id,
        module_names.name
    from declared_files
    inner join module_names
        on
            declared_files.parent_id = module_names.parent_id
            and declared_files.specifier = module_names.specifier
    left join crates on declared_files.parent_id = crates.file_id
    where declared_files.file_id not in (select roots.file_id from crates as roots)
    qualify row_number() over (
        partition by declared_files.file_id
        order by
            crates.is_library is false,
            not starts_with(declared_files.specifier, 'mod '),
            declared_files.parent_id,
            declared_files.specifier
    ) = 1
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
