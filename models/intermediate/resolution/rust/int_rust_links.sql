with modules as (
    select * from {{ ref('int_rust_module_tree') }}
),

declared_files as (
    select * from {{ ref('int_rust_declared_files') }}
),

libraries as (
    select
        entries.project_id,
        files.file_id
    from {{ ref('int_project_entries') }} as entries
    inner join {{ ref('stg_code_files') }} as files
        on entries.repo = files.repo and entries.path = files.path
    where entries.registry = 'crates.io' and entries.kind = 'lib'
),

dependencies as (
    select
        visible.project_id,
        visible.import_name,
        libraries.file_id as root_id
    from {{ ref('int_projects_visible') }} as visible
    inner join libraries on visible.visible_id = libraries.project_id
    where visible.import_name is not null
),

specifiers as (
    select distinct
        paths.file_id,
        paths.specifier as name,
        modules.project_id,
        modules.ancestor_ids,
        modules.root_id
    from {{ ref('stg_code_paths') }} as paths
    inner join modules on paths.file_id = modules.file_id
    where paths.origin = 'module'
),

macros as (
    select distinct
        definitions.file_id,
        modules.root_id,
        definitions.name || '!' as name,
        definitions.attached_to_id is not null as is_exported
    from {{ ref('stg_code_definitions') }} as definitions
    inner join modules on definitions.file_id = modules.file_id
    where definitions.role = 'function' and definitions.spaces = 8 and definitions.outer_scope_id = {{ file_key('definitions.file_id') }}
),

-- A macro needs no import: it is seen after its definition in its crate, and through
-- `#[macro_use]` or a glob in the crates that depend on that one. The nearest wins; a tie is none.
macro_files as (
    select
        specifiers.file_id,
        specifiers.name,
        macros.file_id as target_id,
        coalesce(
            list_position(specifiers.ancestor_ids, macros.file_id),
            len(specifiers.ancestor_ids) + if(specifiers.root_id = macros.root_id, 1, 2)
        ) as distance
    from specifiers
    inner join macros on specifiers.name = macros.name
    left join dependencies
        on specifiers.project_id = dependencies.project_id and macros.root_id = dependencies.root_id
    where
        specifiers.root_id = macros.root_id
        or (macros.is_exported and dependencies.root_id is not null)
    qualify distance = min(distance) over (partition by specifiers.file_id, specifiers.name)
),

file_links as (
    select
        file_id,
        name,
        case
            when name = 'crate' then root_id
            when name = 'self' then file_id
            when starts_with(name, 'super') and not ends_with(name, '!')
                then ancestor_ids[1 + len(string_split(name, '::'))]
        end as target_id
    from specifiers
    union all
    select parent_id as file_id, specifier as name, file_id as target_id from declared_files
    union all
    select file_id, name, min(target_id) as target_id from macro_files
    group by file_id, name
    having min(target_id) = max(target_id)
),

crates as (
    select distinct modules.root_id, modules.project_id, projects.edition
    from modules
    left join {{ ref('int_projects') }} as projects on modules.project_id = projects.project_id
    where modules.file_id = modules.root_id
)

select file_id, name, 'rust:' || target_id as target from file_links
union all by name
select file_id, name, 'rust crates:' || root_id as target from specifiers
where name = '::'
union all by name
select
    'rust crates:' || crates.root_id as module,
    dependencies.import_name as name,
    'rust:' || dependencies.root_id as target
from crates
inner join dependencies on crates.project_id = dependencies.project_id
where crates.root_id != dependencies.root_id
union all by name
-- In the first edition an import's path starts at the crate's root.
select 'rust crates:' || root_id as module, 'rust:' || root_id as target from crates
where project_id is not null and coalesce(edition, '2015') = '2015'
