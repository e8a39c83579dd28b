with specifiers as (
    select
        specifiers.file_id,
        specifiers.specifier,
        modules.project_id,
        specifiers.specifier[3:] as first_name
    from {{ ref('int_specifiers') }} as specifiers
    left join {{ ref('int_rust_module_tree') }} as modules on specifiers.file_id = modules.file_id
    where specifiers.family = 'rust'
),

-- A crate's library is often named by a part of the package's name, as `md5` is in `md-5`.
crates as (
    select project_id, translate(concat_ws(' ', name, alias), '-_', '') as names
    from {{ ref('int_requirements') }}
    where registry = 'crates.io'
),

required as (
    select specifiers.*
    from specifiers
    semi join crates
        on
            specifiers.project_id = crates.project_id
            and contains(crates.names, replace(specifiers.first_name, '_', ''))
)

select
    file_id,
    specifier,
    'missing' as reason,
    regexp_extract(specifier, '([^ /]+?)(/mod)?(\.rs)?$', 1) as failed_at
from specifiers
where regexp_matches(specifier, '^(mod|path|inline path) ')

union all

-- A first name that is in no scope must be a crate's, and only a manifest tells which there are.
select
    specifiers.file_id,
    specifiers.specifier,
    case
        when specifiers.project_id is null then 'external'
        when reflective.file_id is not null then 'unknown'
        else 'missing'
    end as reason,
    specifiers.first_name as failed_at
from specifiers
anti join required
    on specifiers.file_id = required.file_id and specifiers.specifier = required.specifier
anti join {{ ref('int_built_in_names') }} as built_in
    on specifiers.first_name = built_in.name and built_in.family = 'rust'
left join {{ ref('int_files_reflective') }} as reflective on specifiers.file_id = reflective.file_id
where starts_with(specifiers.specifier, '::') and specifiers.first_name != ''
