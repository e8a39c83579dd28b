{{ config(materialized='table') }}

with files as (
    select file_id, repo, path, name, directory from {{ ref('stg_code_files') }}
    where family = 'rust' and not is_library
),

crate_roots as (
    select repo, path from {{ ref('int_project_entries') }}
    where registry = 'crates.io'
),

declarations as (
    select
        file_id,
        specifier,
        split_part(specifier, ' ', 1) as form,
        regexp_replace(specifier, '^(mod|path|inline path) ', '') as relative_path
    from {{ ref('int_specifiers') }}
    where family = 'rust' and regexp_matches(specifier, '^(mod|path|inline path) ')
),

-- The modules of `a.rs` lie in `a/`, unless it is a crate's root or was itself given by a path.
-- With no manifest that cannot be told, so both places are tried, the likelier one first.
folders as (
    select
        files.file_id,
        files.repo,
        place.is_own,
        if(place.is_own, files.path[:-4], files.directory) as folder,
        place.is_own = (files.name = 'mod.rs' or crate_roots.path is not null) as is_unlikely
    from files
    cross join (values (true), (false)) as place (is_own)
    left join crate_roots on files.repo = crate_roots.repo and files.path = crate_roots.path
),

candidates as (
    select
        declarations.file_id,
        declarations.specifier,
        folders.repo,
        folders.is_unlikely,
        {{ join_path('folders.folder', 'declarations.relative_path || ending.text') }} as path
    from declarations
    inner join folders on declarations.file_id = folders.file_id
    inner join (values ('.rs'), ('/mod.rs'), ('')) as ending (text)
        on (declarations.form = 'mod') = (ending.text != '')
    where not (declarations.form = 'path' and folders.is_own)
)

select
    candidates.file_id as parent_id,
    candidates.specifier,
    files.file_id
from candidates
inner join files on candidates.repo = files.repo and candidates.path = files.path
where candidates.file_id != files.file_id
qualify row_number() over (
    partition by candidates.file_id, candidates.specifier
    order by candidates.is_unlikely, candidates.path
) = 1
