with specifiers as (
    select * from {{ ref('int_rust_specifiers') }}
),

modules as (
    select * from {{ ref('int_rust_module_tree') }}
),

extern_crates as (
    select * from {{ ref('int_rust_extern_crates') }}
),

macros as (
    select
        modules.file_id,
        modules.root_id,
        symbols.short_name || '!' as name,
        symbols.visibility = 'public' as is_exported
    from {{ ref('stg_symbols') }} as symbols
    inner join modules on symbols.file_id = modules.file_id
    where symbols.kind = 'macro' and symbols.parent is null
),

-- A macro needs no import. It is seen further on in its own crate, and through `#[macro_use]` or
-- a glob in the crates that depend on that one.
visible as (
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
    left join extern_crates
        on specifiers.root_id = extern_crates.root_id and macros.root_id = extern_crates.library_id
    where
        specifiers.root_id = macros.root_id
        or (macros.is_exported and extern_crates.root_id is not null)
    qualify distance = min(distance) over (partition by specifiers.file_id, specifiers.name)
)

select
    file_id,
    name,
    min(target_id) as target_id
from visible
group by file_id, name
having min(target_id) = max(target_id)
