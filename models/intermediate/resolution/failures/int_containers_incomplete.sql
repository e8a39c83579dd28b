{{ config(materialized='table', meta={'reach': {
    'int_paths_resolved': changed_inclusions(),
    'int_definitions': whole_if("role not in ('function', 'constructor', 'value', 'alias')"),
}}) }}

with inclusions as (
    select * from {{ ref('int_inclusions') }}
    where not is_base
),

included as (
    select * from {{ ref('int_star_closure') }}
),

-- Everything in a file that uses reflection or macros may have gained names.
reflective as (
    select unnest([definition_id, entity_id]) as container_id
    from {{ ref('int_definitions') }} as definitions
    semi join {{ ref('int_files_reflective') }} as files
        on
            definitions.file_id = files.file_id
            and (definitions.role = 'type' or not files.only_types)
    where definitions.role in ('file', 'module', 'type')
),

-- A star import of what the graph lacks, or holds only a part of, may bring in any name.
importing as (
    select inclusions.container_id
    from inclusions
    left join {{ ref('int_paths_resolved') }} as paths on inclusions.path_id = paths.path_id
    where
        coalesce(paths.outcome != 'found' or paths.unlinked_key is not null, false)
        or coalesce(inclusions.included_id, paths.entity_id) not in (
            select entity_id from {{ ref('int_definitions') }}
            where role != 'namespace' and not is_library
            union all
            select namespace_id from {{ ref('int_namespaces_owned') }}
            union all
            -- A module that no file declares, such as that of a crate's dependencies.
            select target_id from {{ ref('int_module_links') }}
            where file_id is not null and name is not null
        )
),

-- A type is incomplete if it has a base that is outside the graph, or that is ambiguous.
sources as (
    select container_id from reflective
    union
    select container_id from importing
    union
    select entity_id from {{ ref('int_type_traits') }}
    where has_outside_ancestor
    union
    select type_id from {{ ref('int_bases') }}
    where is_ambiguous
)

-- Whatever star-imports or inherits from an incomplete container is incomplete too.
select container_id from sources
union
select container_id from included
where included_id in (select sources.container_id from sources)
union
select type_id from {{ ref('int_ancestors') }}
where
    ancestor_id in (select sources.container_id from sources)
    -- A type's own traits say whether a library's base may add to it.
    and ancestor_id not in (
        select entity_id from {{ ref('int_type_traits') }}
        where is_library
    )
