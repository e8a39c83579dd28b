{{ config(materialized='table', meta={'looks_up': ['kb_texts']}) }}

-- Nothing here says where a view lies in its file, so an edit changes only its own tree's row.

with

stacks as (
    select * from {{ ref('int_odoo_view_stacks') }}
    where is_applied
    qualify count(*) over (partition by root_id, module_id) > 1
),

records as (
    select * from {{ ref('int_odoo_view_records') }}
),

texts as (
    select * from {{ ref('kb_texts') }}
),

used as (
    select distinct root_id, arch_id, arch_start, primary_ids from stacks
),

views as (
    select
        used.root_id,
        list(
            {
                'id': used.arch_id,
                'primary_id': used.primary_ids[-1],
                'base_id': used.primary_ids[-2],
                'module_id': records.module_id,
                'module': records.module,
                'xml_id': records.xml_id,
                'hash': records.hash,
                'source': {{ cut_text('texts', 'records.text_start', 'records.text_end') }}
            }
            order by used.arch_id
        ) as views
    from used
    inner join records on used.arch_id = records.view_id and used.arch_start = records.text_start
    inner join texts on records.blob_key = texts.id
    group by used.root_id
),

servers as (
    select root_id, module_id, list(arch_id order by position) as ids from stacks
    group by root_id, module_id
),

listed as (
    select root_id, list({ 'module_id': module_id, 'ids': ids } order by module_id) as stacks
    from servers
    group by root_id
)

select
    views.root_id,
    json_object('views', views.views, 'stacks', listed.stacks)::varchar as tree
from views
inner join listed on views.root_id = listed.root_id
