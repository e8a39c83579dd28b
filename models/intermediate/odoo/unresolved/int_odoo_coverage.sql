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
)

select
    module_id,
    name,
    has_code,
    has_data,
    list_has_all(list(module_id) filter (has_code) over (), visible_ids) as sees_all_code
from own
