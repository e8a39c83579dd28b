{{ config(materialized='table') }}

with

records as (
    select * from {{ ref('int_odoo_records_merged') }}
    where node_id is not null
),

files as (
    select * from {{ ref('stg_files') }}
),

links as (
    select
        file_id,
        src_id,
        dst_id,
        if(ends_with(role, 'renders') and dst_kind = 'view', 'RENDERS', 'REFERENCES') as type,
        coalesce(field, regexp_replace(role, '^(maybe|arch)_', '')) as role
    from {{ ref('int_odoo_id_uses') }}
    where
        role != 'calls'
        -- Other models link a view to views, and a view or code to models and fields.
        and case
            when is_in_view then dst_kind = 'record'
            when turn is null then dst_kind != 'generated'
            else true
        end
    union all
    select file_id, src_id, dst_id, 'REFERENCES' as type, role
    from {{ ref('int_odoo_record_names') }}
    where not is_in_view
)

select
    repo,
    file_node_id as src_id,
    node_id as dst_id,
    'CONTAINS' as type,
    json_object('order', row_number() over (partition by file_id order by position, xml_id) - 1)
        as attrs
from records

union all
select
    files.repo,
    links.src_id,
    links.dst_id,
    links.type,
    json_object('roles', list_sort(list_distinct(list(links.role)))) as attrs
from links
inner join files on links.file_id = files.file_id
where links.src_id != links.dst_id
group by files.repo, links.src_id, links.dst_id, links.type
