with files as (
    select file_id, repo, path, directory, family from {{ ref('stg_code_files') }}
    where not is_library
),

families as (
    select * from {{ ref('language_families') }}
    where module_strategy is not null
)

select
    files.file_id,
    files.repo,
    files.family,
    files.directory,
    families.module_strategy as strategy,
    families.module_separator as separator,
    string_split(coalesce(families.module_paths, '?'), ' ') as search_paths,
    -- This is what an import has to spell to get the module.
    if(strategy = 'folder', files.directory, files.path) as location,
    case
        when strategy in ('path', 'folder')
            then concat_ws(':', strategy, files.family, files.repo, location)
        -- What is declared outside any namespace lies in the outermost one.
        when strategy in ('namespace', 'global')
            then {{ namespace_module('files.repo', 'files.family', "''") }}
        else error(format(
            'language_families: {} is none of path, folder, namespace and global', strategy
        ))
    end as module,
    -- These modules have no name of their own, so they get no Module node.
    null::varchar as full_name,
    null::varchar as path
from files
inner join families on files.family = families.family
