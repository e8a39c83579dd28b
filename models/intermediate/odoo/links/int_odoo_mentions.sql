{{ config(materialized='table') }}

with

mentions as (
    select * from {{ ref('stg_odoo_mentions') }}
),

modules as (
    select * from {{ ref('int_odoo_modules') }}
),

paths as (
    select * from {{ ref('int_odoo_paths') }}
),

data_files as (
    select * from {{ ref('int_odoo_data_files') }}
),

classes as (
    select * from {{ ref('int_odoo_classes') }}
),

members as (
    select * from {{ ref('int_odoo_members') }}
),

views as (
    select * from {{ ref('int_odoo_views') }}
),

owners as (
    select file_id, name_start as start, class_id as src_id, module_id, model, is_loaded
    from classes
    union all
    select
        members.file_id,
        members.name_start,
        members.member_id,
        members.module_id,
        members.model,
        classes.is_loaded
    from members
    inner join classes on members.class_id = classes.class_id
    union all
    select file_id, unnest(record_starts) as start, view_id, module_id, model, is_loaded from views
    union all
    select file_id, 0 as start, module_id as src_id, module_id, null as model, is_loaded
    from modules
),

-- A record that is no view has no node, so its file stands for it.
listed_files as (
    select paths.file_id, paths.file_node_id as src_id, modules.module_id, modules.is_loaded
    from data_files
    inner join paths on data_files.file_id = paths.file_id
    inner join modules on data_files.module_id = modules.module_id
)

select
    mentions.file_id,
    mentions.line,
    coalesce(owners.src_id, listed_files.src_id) as src_id,
    coalesce(owners.module_id, listed_files.module_id) as module_id,
    owners.model,
    mentions.role,
    mentions.name,
    coalesce(owners.is_loaded, listed_files.is_loaded) and not mentions.is_optional as is_required
from mentions
left join owners on mentions.file_id = owners.file_id and mentions.owner_start = owners.start
left join listed_files on mentions.file_id = listed_files.file_id
where coalesce(owners.src_id, listed_files.src_id) is not null

union all by name
select * from {{ ref('int_odoo_orm_strings') }}

union all by name
select * from {{ ref('int_odoo_field_uses') }}

union all by name
select * exclude (is_certain) from {{ ref('int_odoo_view_mentions') }}
