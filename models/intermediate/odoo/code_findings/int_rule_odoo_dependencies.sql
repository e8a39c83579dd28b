{{ config(materialized='table') }}

with

modules as (
    select * from {{ ref('int_odoo_modules') }}
    where is_loaded
),

paths as (
    select * from {{ ref('int_odoo_paths') }}
),

loaded_files as (
    select * from {{ ref('int_odoo_loaded_files') }}
),

coverage as (
    select * from {{ ref('int_odoo_coverage') }}
),

absent as (
    select distinct dependency_id, dependency from {{ ref('int_odoo_dependencies') }}
    where is_absent
)

select
    repo,
    path,
    line,
    'undeclared_dependency' as rule,
    if(is_installed_unasked, 'warning', 'error') as severity,
    format(
        'The model `{}` comes from the module `{}`. Add that to the `depends` of `{}`.',
        extended, provider, module
    ) as message
from {{ ref('int_odoo_undeclared_dependencies') }}
where ends_with(path, '.py')

-- Python finds a module that is not installed, and another module may bring in a script.
union all
select
    paths.repo,
    paths.path,
    imports.line,
    'undeclared_dependency' as rule,
    'warning' as severity,
    format(
        'This imports from the module `{}`. Add that to the `depends` of `{}`.',
        targets.module, modules.name
    ) as message
from {{ ref('int_imports_resolved') }} as imports
semi join loaded_files on imports.file_id = loaded_files.file_id
inner join paths on imports.file_id = paths.file_id
inner join paths as targets on imports.target_file_id = targets.file_id
inner join modules on paths.module_id = modules.module_id
semi join coverage on modules.module_id = coverage.module_id and coverage.sees_all_code
-- Every database has these two.
where
    not list_contains(modules.visible_ids, targets.module_id)
    and targets.module not in ('base', 'web')

union all
select
    modules.repo,
    modules.manifest_path as path,
    1 as line,
    'unchecked_module' as rule,
    'warning' as severity,
    format(
        'The models, fields and methods that `{}` uses were not checked. Index the source of {}.',
        modules.name, string_agg('`' || absent.dependency || '`', ', ' order by absent.dependency)
    ) as message
from modules
inner join absent on list_contains(modules.visible_ids, absent.dependency_id)
where modules.edit_policy = 'editable'
group by modules.repo, modules.manifest_path, modules.name
