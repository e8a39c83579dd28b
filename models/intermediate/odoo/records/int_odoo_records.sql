{{ config(materialized='table') }}

with

records as (
    select * from {{ ref('stg_odoo_records') }}
),

paths as (
    select * from {{ ref('int_odoo_paths') }}
),

data_files as (
    select * from {{ ref('int_odoo_data_files') }}
),

modules as (
    select * from {{ ref('int_odoo_modules') }}
)

select
    records.file_id,
    modules.module_id,
    modules.repo,
    {{ odoo_xml_id('modules.name', 'records.xml_id') }} as xml_id,
    records.model,
    records.is_deletion,
    not records.is_deletion and (
        records.is_forced
        or not contains(records.xml_id, '.')
        or starts_with(records.xml_id, modules.name || '.')
    ) as can_create,
    data_files.file_id is not null as is_listed,
    data_files.is_demo,
    modules.is_loaded and data_files.file_id is not null as is_loaded,
    [modules.load_rank, data_files.position, records.position] as turn
from records
inner join paths on records.file_id = paths.file_id
left join data_files on records.file_id = data_files.file_id
inner join modules on coalesce(data_files.module_id, paths.module_id) = modules.module_id
-- A chart of accounts is CSV that no manifest lists, and its ids are made anew for each company.
where data_files.file_id is not null or not ends_with(paths.path, '.csv')
