{{ config(materialized='table') }}

with

files as (
    select * from {{ ref('stg_files') }}
),

absent_dependencies as (
    select file_id, line, src_id, name, 'DEPENDS_ON' as type, 'external' as reason
    from {{ ref('int_odoo_mentions') }}
    where
        role = 'dependency'
        and name not in (select modules.name from {{ ref('int_odoo_modules') }} as modules)
),

united as (
    select * from absent_dependencies
    union all by name
    select * from {{ ref('int_odoo_unresolved_names') }}
    union all by name
    select * from {{ ref('int_odoo_unresolved_data') }}
    union all by name
    select * from {{ ref('int_odoo_unresolved_files') }}
    union all by name
    select * from {{ ref('int_odoo_template_links') }}
    where dst_id is null
)

select distinct
    files.repo,
    files.path,
    united.line,
    united.src_id as node_id,
    united.name,
    united.type,
    united.reason,
    united.name as failed_at,
    united.sought_in
from united
inner join files on united.file_id = files.file_id
