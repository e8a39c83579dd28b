-- Some star imports assign names, as Python's does, so that the last one to give a name wins.
-- The extractor gives such an import a preference, on the same scale as the module's own names.
with recursive modules as (
    select file_id, file_key, module_id from {{ ref('int_file_modules') }}
),

stars as materialized (
    select
        modules.module_id, starts.start_id as source_id, imports.preference, families.private_prefix
    from {{ ref('stg_code_star_imports') }} as imports
    inner join modules on imports.file_id = modules.file_id
    inner join {{ ref('int_path_starts') }} as starts on imports.path_id = starts.path_id
    left join {{ ref('language_families') }} as families on starts.family = families.family
    where imports.preference is not null and modules.module_id != starts.start_id
),

export_lists as materialized (
    select modules.module_id, lists.names, lists.passes_on
    from {{ ref('stg_code_export_lists') }} as lists
    inner join modules on lists.file_id = modules.file_id
),

own as materialized (
    select
        modules.module_id, definitions.name, definitions.entity_id, definitions.role,
        definitions.spaces, definitions.type_arity, definitions.preference, definitions.target_id
    from {{ ref('int_definitions') }} as definitions
    inner join modules on definitions.parent_id = modules.file_key
    where
        definitions.placement = 'shared'
        and modules.module_id in (select unnest([stars.module_id, stars.source_id]) from stars)
    union all
    -- A submodule is only sure to be loaded where its package lists it.
    select
        links.module_id, links.name, links.target_id, 'module' as role,
        {{ type_space() }} as spaces, 0 as type_arity, {{ submodule_preference() }} as preference,
        null as alias_target_id
    from {{ ref('int_module_links') }} as links
    inner join export_lists on links.module_id = export_lists.module_id
    where list_contains(export_lists.names, links.name)
),

-- Each name of a module, with the star import that gives it, if any.
candidates as (
    select module_id, name, null::bigint as source_id, min(preference) as preference from own
    group by module_id, name
    union
    select stars.module_id, candidates.name, stars.source_id, stars.preference
    from candidates
    inner join stars on candidates.module_id = stars.source_id
    left join export_lists on candidates.module_id = export_lists.module_id
    -- A module gives the names in its export list or, if it has none, its public names.
    where
        list_contains(export_lists.names, candidates.name) or (
            starts_with(candidates.name, stars.private_prefix) is not true
            and (
                export_lists.module_id is null
                or (export_lists.passes_on and candidates.source_id is not null)
            )
        )
),

winners as materialized (
    select * from candidates
    where (module_id, name, preference) in (
        select (others.module_id, others.name, min(others.preference)) from candidates as others
        group by others.module_id, others.name
    )
),

-- A name is followed from module to module, up to those that declare it.
origins as (
    select module_id, name, preference, source_id as origin_id from winners
    where source_id is not null
    union
    select origins.module_id, origins.name, origins.preference, winners.source_id as origin_id
    from origins
    inner join winners on origins.origin_id = winners.module_id and origins.name = winners.name
    where winners.source_id is not null
)

select
    origins.module_id as container_id,
    own.* exclude (module_id, preference),
    false as is_overloadable,
    origins.preference
from origins
inner join winners on origins.origin_id = winners.module_id and origins.name = winners.name
inner join own
    on
        winners.module_id = own.module_id
        and winners.name = own.name
        and winners.preference = own.preference
where winners.source_id is null and origins.module_id != origins.origin_id
