{{ config(materialized='table') }}

with

mentions as (
    select * from {{ ref('stg_odoo_data_mentions') }}
),

records as (
    select * from {{ ref('int_odoo_records') }}
    where is_listed and tag != 'code'
),

merged as (
    select * from {{ ref('int_odoo_records_merged') }}
),

views as (
    select file_id, module_id, unnest(record_starts) as position, view_id
    from {{ ref('int_odoo_views') }}
),

listed_files as (
    select
        paths.file_id,
        paths.file_node_id,
        data_files.position,
        data_files.is_demo,
        modules.module_id,
        modules.load_rank,
        modules.is_loaded
    from {{ ref('int_odoo_data_files') }} as data_files
    inner join {{ ref('int_odoo_paths') }} as paths on data_files.file_id = paths.file_id
    inner join {{ ref('int_odoo_modules') }} as modules on data_files.module_id = modules.module_id
),

united as (
    select * from mentions
    union all by name
    select distinct
        file_id,
        position as record_position,
        if(is_deletion, 'deletes', 'updates') as role,
        xml_id as name,
        line_start as line,
        is_optional or is_forced as is_optional
    from records
    where not is_original and xml_id is not null and (is_deletion or not is_own or tag = 'function')
)

select
    united.file_id,
    united.line,
    -- A record's node stands only for what its own file says.
    coalesce(
        views.view_id,
        if(merged.file_id = united.file_id, merged.node_id, null),
        listed_files.file_node_id
    ) as src_id,
    views.view_id is not null as is_in_view,
    listed_files.module_id,
    united.role,
    united.name,
    united.field,
    coalesce(united.model, merged.subject) as model,
    listed_files.is_loaded and not united.is_optional as is_required,
    listed_files.is_demo,
    [listed_files.load_rank, listed_files.position, united.record_position] as turn
from united
inner join listed_files on united.file_id = listed_files.file_id
left join records
    on
        listed_files.module_id = records.module_id
        and united.file_id = records.file_id
        and united.record_position = records.position
left join merged on records.record_key = merged.record_key
left join views
    on
        listed_files.module_id = views.module_id
        and united.file_id = views.file_id
        and united.record_position = views.position
