{{ config(materialized='table') }}

with

modules as (
    select * from {{ ref('int_odoo_modules') }}
),

paths as (
    select * from {{ ref('int_odoo_paths') }}
),

data_files as (
    select * from {{ ref('int_odoo_data_files') }}
),

files_read as (
    select file_id from {{ ref('stg_files') }}
    where list_has_any(readers, ['odoo_python', 'odoo_xml', 'odoo_csv'])
    except
    select file_id from {{ ref('stg_odoo_gaps') }}
),

lacking_code as (
    select paths.module_id
    from paths
    anti join files_read on paths.file_id = files_read.file_id
    where paths.file_id is not null and ends_with(paths.path, '.py')
),

lacking_data as (
    select data_files.module_id
    from data_files
    anti join files_read on data_files.file_id = files_read.file_id
),

own as (
    select
        *,
        is_whole and module_id not in (select lacking_code.module_id from lacking_code) as has_code,
        is_whole and module_id not in (select lacking_data.module_id from lacking_data) as has_data
    from modules
),

everything as (
    select
        coalesce(list(module_id) filter (has_code), []) as with_code,
        coalesce(list(module_id) filter (is_whole), []) as with_manifest
    from own
)

select
    own.module_id,
    own.name,
    own.has_code,
    own.has_data,
    list_has_all(everything.with_code, own.visible_ids) as sees_all_code,
    list_filter(own.visible_ids, lambda id: not list_contains(everything.with_manifest, id))
        as unknown_ids,
    coalesce(companions.companion_ids, []) as companion_ids
from own
cross join everything
left join {{ ref('int_odoo_companions') }} as companions on own.module_id = companions.module_id
