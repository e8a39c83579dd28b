with

gaps as (
    select * from {{ ref('stg_odoo_gaps') }}
),

paths as (
    select * from {{ ref('int_odoo_paths') }}
),

data_files as (
    select * from {{ ref('int_odoo_data_files') }}
),

modules as (
    select * from {{ ref('int_odoo_modules') }}
),

installed as (
    select * from {{ ref('stg_odoo_installed') }}
),

controllers as (
    select * from {{ ref('int_odoo_controllers') }}
)

select
    paths.repo,
    paths.path,
    gaps.line,
    gaps.reason
from gaps
inner join paths on gaps.file_id = paths.file_id
-- A module holds other XML too, such as client templates.
where not gaps.only_if_listed or gaps.file_id in (select data_files.file_id from data_files)

union all
select
    repo,
    path,
    line_start as line,
    'a route of ' || short_name || ' names a constant that was not found' as reason
from controllers
where regexp_matches(routes::varchar, '\{\w*\.[\w.]+\}')

union all
select
    installed.repo,
    'codekb.toml' as path,
    null as line,
    'odoo.installed lists ' || installed.name || if(
        modules.name is null,
        ', and no indexed module has that name or depends on it',
        ', which Odoo cannot install because it does not load ' || modules.obstacle
    ) as reason
from installed
left join modules on installed.name = modules.name and modules.copy_rank = 1
where
    modules.obstacle is not null
    or installed.name not in (
        select unnest(known.depends || [known.name, 'base']) from modules as known
    )

union all
select repo, path, line, message as reason from {{ ref('int_odoo_locator_faults') }}
where rule = 'unchecked'
