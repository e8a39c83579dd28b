with links as (
    select * from {{ ref('int_python_links') }}
    where file_id is not null
),

unlinked as (
    select specifiers.file_id, specifiers.specifier
    from {{ ref('int_specifiers') }} as specifiers
    anti join links on specifiers.file_id = links.file_id and specifiers.specifier = links.name
    where specifiers.family = 'python'
),

-- Other folders can add modules to a package that has no `__init__.py`, or that a root extends.
closed_packages as (
    select module from {{ ref('int_python_modules') }}
    where
        starts_with({{ base_name('path') }}, '__init__.')
        and full_name not in (
            select regexp_replace(roots.name, '\.?[^.]*$', '')
            from {{ ref('int_python_roots') }} as roots
        )
),

furthest as (
    select
        steps.file_id,
        steps.specifier,
        coalesce(max(len(string_split(links.name, '.'))), 0) as names_found,
        arg_max(links.target, length(links.name)) as package
    from (select *, unnest({{ python_prefixes('specifier') }}) as prefix from unlinked) as steps
    left join links on steps.file_id = links.file_id and steps.prefix = links.name
    group by steps.file_id, steps.specifier
)

select
    file_id,
    specifier,
    case
        when starts_with(specifier, '.') then 'missing'
        when package in (select closed_packages.module from closed_packages) then 'missing'
        when package is not null then 'unknown'
        else 'external'
    end as reason,
    string_split(specifier, '.')[if(starts_with(specifier, '.'), -1, names_found + 1)] as failed_at
from furthest
