with imports as (
    select
        specifiers.file_id,
        specifiers.specifier,
        files.project_id,
        regexp_replace(specifiers.specifier, '^name:', '') || '/' as imported
    from {{ ref('int_specifiers') }} as specifiers
    inner join {{ ref('int_go_modules') }} as files on specifiers.file_id = files.file_id
),

modules as (
    select project_id, import_name, true as is_indexed from {{ ref('int_projects_visible') }}
    where registry = 'go'
    union all
    select project_id, name as import_name, false as is_indexed from {{ ref('int_requirements') }}
    where registry = 'go'
)

-- A package lies in the module with the longest path that its own starts with.
select
    imports.file_id,
    imports.specifier,
    'missing' as reason,
    {{ base_name('imports.specifier') }} as failed_at
from imports
inner join modules
    on
        imports.project_id = modules.project_id
        and starts_with(imports.imported, modules.import_name || '/')
group by imports.file_id, imports.specifier
having arg_max(modules.is_indexed, (length(modules.import_name), modules.is_indexed))
