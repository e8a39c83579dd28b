with recursive definitions as (
    select * from {{ ref('stg_code_definitions') }}
    where family = 'rust'
),

inline_modules as (
    select definition_id, parent_id, file_id from definitions
    where role = 'module'
),

-- A module is a file, or the definition of an inline module within one.
nestings as (
    select
        parents.file_id,
        null::bigint as inline_id,
        parents.parent_id as outer_file_id,
        outer_modules.definition_id as outer_inline_id
    from {{ ref('int_rust_parents') }} as parents
    left join inline_modules as outer_modules on parents.holder_id = outer_modules.definition_id
    union all
    select
        inline_modules.file_id,
        inline_modules.definition_id as inline_id,
        inline_modules.file_id as outer_file_id,
        outer_modules.definition_id as outer_inline_id
    from inline_modules
    left join inline_modules as outer_modules
        on inline_modules.parent_id = outer_modules.definition_id
),

-- No path climbs further than its file spells, which also ends cycles.
longest as (
    select file_id, max(length(name)) as name_length from {{ ref('int_rust_specifiers') }}
    where regexp_full_match(name, 'super(::super)*')
    group by file_id
),

supers as (
    select longest.*, 'super' as name, nestings.outer_file_id, nestings.outer_inline_id
    from longest
    inner join nestings on longest.file_id = nestings.file_id and nestings.inline_id is null
    union all
    select
        supers.file_id,
        supers.name_length,
        supers.name || '::super' as name,
        nestings.outer_file_id,
        nestings.outer_inline_id
    from supers
    inner join nestings
        on
            supers.outer_file_id = nestings.file_id
            and supers.outer_inline_id is not distinct from nestings.inline_id
    where length(supers.name) < supers.name_length
)

select
    file_id,
    name,
    'rust:' || outer_file_id as target,
    outer_inline_id as definition_id
from supers
