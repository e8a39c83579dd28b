with files as (
    select * from {{ ref('int_strategy_modules') }}
),

imports as (
    select
        files.*,
        specifiers.specifier,
        regexp_matches(specifiers.specifier, '^\.\.?(/|$)') as is_relative,
        if(
            is_relative,
            specifiers.specifier,
            replace(specifiers.specifier, coalesce(files.separator, '/'), '/')
        ) as spelled
    from {{ ref('int_specifiers') }} as specifiers
    inner join files on specifiers.file_id = files.file_id
    -- Where imports name namespaces, only a relative path names a file.
    where files.strategy != 'namespace' or is_relative
),

-- `package:NAME/PATH` names a file in the `lib` folder of the project with that name.
in_packages as (
    select
        imports.* replace (regexp_replace(imports.specifier, '^[^/]*', 'lib') as spelled),
        manifests.directory as folder
    from imports
    inner join {{ ref('stg_manifests') }} as manifests
        on
            imports.repo = manifests.repo
            and split_part(imports.specifier, '/', 1) = 'package:' || manifests.name
),

-- The search path is only known when the program runs, so any folder above the file may be on it.
folders as (
    select *, unnest(if(is_relative, [directory], {{ ancestor_paths('directory') }})) as folder
    from imports
    union all
    select * from in_packages
),

patterns as (
    select *, unnest(search_paths) as pattern from folders
),

candidates as (
    select
        *,
        {{ join_path('folder', "replace(pattern, '?', spelled)") }} as sought,
        list_position(search_paths, pattern) as preference
    from patterns
)

select
    candidates.file_id,
    candidates.specifier,
    candidates.strategy,
    candidates.is_relative,
    targets.file_id as target_file_id,
    targets.module as target
from candidates
left join files as targets
    on
        candidates.repo = targets.repo
        and candidates.family = targets.family
        and candidates.sought = targets.location
        -- A wrapper often has the name of the library that it imports.
        and (candidates.location != targets.location or candidates.folder != candidates.directory)
qualify row_number() over (
    partition by candidates.file_id, candidates.specifier
    order by
        targets.file_id is null asc,
        length(candidates.folder) desc,
        candidates.preference asc,
        targets.file_id asc
) = 1
