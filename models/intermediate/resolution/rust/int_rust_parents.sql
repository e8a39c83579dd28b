{{ config(materialized='table') }}

with files as (
    select file_id, repo, path, name, directory from {{ ref('stg_code_files') }}
    where family = 'rust' and not is_library
),

crate_roots as (
    select
        files.file_id,
        bool_or(entries.kind = 'lib') as is_library
    from files
    inner join {{ ref('int_project_entries') }} as entries
        on files.repo = entries.repo and files.path = entries.path
    group by files.file_id
),

declarations as (
    select
        definitions.file_id,
        paths.specifier,
        definitions.name,
        definitions.parent_id as holder_id
    from {{ ref('stg_code_definitions') }} as definitions
    inner join {{ ref('stg_code_paths') }} as paths on definitions.target_id = paths.path_id
    where definitions.family = 'rust' and definitions.symbol is not null
),

declared as (
    select
        declared_files.file_id,
        declared_files.parent_id,
        -- `mod a/b` was declared within an inline module, which is part of its name.
        if(
            starts_with(declarations.specifier, 'mod '),
            replace(declarations.specifier[5:], '/', '::'),
            declarations.name
        ) as name,
        declarations.holder_id,
        false as is_implied
    from {{ ref('int_rust_declared_files') }} as declared_files
    inner join declarations
        on
            declared_files.parent_id = declarations.file_id
            and declared_files.specifier = declarations.specifier
),

locations as (
    select
        file_id,
        repo,
        if(name = 'mod.rs', directory, path[:-4]) as location
    from files
    where name not in ('lib.rs', 'main.rs')
),

-- A macro may declare a module where no reader can see it. The layout then tells the parent.
implied as (
    select
        locations.file_id,
        files.file_id as parent_id,
        {{ base_name('locations.location') }} as name,
        null as holder_id,
        true as is_implied
    from locations
    inner join files
        on
            locations.repo = files.repo
            and {{ parent_path('locations.location') }}
            = if(files.name in ('mod.rs', 'lib.rs', 'main.rs'), files.directory, files.path[:-4])
    where locations.file_id != files.file_id
),

candidates as (
    select * from declared
    union all
    select * from implied
)

-- A file that several crates declare, as tests do with shared helpers, is placed in one of them.
select candidates.*
from candidates
left join crate_roots on candidates.parent_id = crate_roots.file_id
where candidates.file_id not in (select roots.file_id from crate_roots as roots)
qualify row_number() over (
    partition by candidates.file_id
    order by
        candidates.is_implied,
        crate_roots.is_library is false,
        candidates.parent_id,
        candidates.name,
        candidates.holder_id
) = 1
