with

modules as (
    select * from {{ ref('int_odoo_modules') }}
    qualify row_number() over (partition by repo, name order by copy_rank) = 1
),

script_names as (
    select * from {{ ref('stg_odoo_script_names') }}
),

paths as (
    select * from {{ ref('int_odoo_paths') }}
)

select
    repo,
    path as directory,
    'python' as family,
    if(series < 10, 'openerp', 'odoo') || '.addons.' || name as name
from modules

union all
select
    repo,
    ltrim(path || '/static/src', '/') as directory,
    'typescript' as family,
    '@' || name as name
from modules

union all
select paths.repo, min(paths.path) as directory, 'typescript' as family, script_names.name
from script_names
inner join paths on script_names.file_id = paths.file_id
inner join modules on paths.module_id = modules.module_id
group by paths.repo, script_names.name
