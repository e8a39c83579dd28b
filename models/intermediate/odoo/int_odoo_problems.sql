with

faults as (
    select * from {{ ref('stg_odoo_xml_faults') }}
),

paths as (
    select * from {{ ref('int_odoo_paths') }}
),

data_files as (
    select * from {{ ref('int_odoo_data_files') }}
),

controllers as (
    select * from {{ ref('int_odoo_controllers') }}
)

select
    paths.repo,
    paths.path,
    faults.line,
    faults.reason
from faults
inner join paths on faults.file_id = paths.file_id
-- A module holds other XML too, such as client templates.
where faults.is_malformed or faults.file_id in (select data_files.file_id from data_files)

union all
select
    repo,
    path,
    line_start as line,
    'a route of ' || short_name || ' names a constant that was not found' as reason
from controllers
where regexp_matches(routes::varchar, '\{\w*\.[\w.]+\}')
