{{ config(materialized='table') }}

with specifiers as (
    select * from {{ ref('int_rust_specifiers') }}
),

extern_crates as (
    select * from {{ ref('int_rust_extern_crates') }}
),

-- In the first edition an import's path starts at the crate's root.
first_edition_roots as (
    select modules.root_id
    from {{ ref('int_rust_module_tree') }} as modules
    inner join {{ ref('int_projects') }} as projects on modules.project_id = projects.project_id
    where modules.file_id = modules.root_id and coalesce(projects.edition, '2015') = '2015'
),

first_names as (
    select
        root_id,
        name
    from extern_crates
    union
    select
        roots.root_id,
        definitions.name
    from first_edition_roots as roots
    inner join {{ ref('stg_code_definitions') }} as definitions
        on {{ file_key('roots.root_id') }} = definitions.parent_id
),

to_files as (
    select
        file_id,
        name,
        case
            when name = 'crate' then root_id
            when name = 'self' then file_id
        end as target_id
    from specifiers
    union all by name
    select
        parent_id as file_id,
        specifier as name,
        file_id as target_id
    from {{ ref('int_rust_declared_files') }}
    union all by name
    select * from {{ ref('int_rust_macro_files') }}
)

-- `crate`, `self`, `mod name;` and a macro each lead to a file.
select
    file_id,
    name,
    'rust:' || target_id as target
from to_files
union all by name
select * from {{ ref('int_rust_supers') }}
union all by name
-- `::name` starts in a module of its own, whose members are the crate's dependencies.
select
    specifiers.file_id,
    specifiers.name,
    'rust crates:' || specifiers.root_id as target
from specifiers
left join first_names
    on specifiers.root_id = first_names.root_id and specifiers.name = '::' || first_names.name
where specifiers.name = '::' or first_names.name is not null
union all by name
select
    'rust crates:' || root_id as module,
    name,
    'rust:' || library_id as target
from extern_crates
union all by name
-- No `mod` that the reader saw makes these files members of their parents.
select
    'rust:' || parent_id as module,
    name,
    'rust:' || file_id as target
from {{ ref('int_rust_parents') }}
where is_implied
union all by name
select
    'rust crates:' || root_id as module,
    'rust:' || root_id as target
from first_edition_roots
