{{ config(materialized='table') }}

with

stacks as (
    select * from {{ ref('int_odoo_view_stacks') }}
    where module_id is null
),

records as (
    select * from {{ ref('int_odoo_view_records') }}
)

select
    records.xml_id,
    stacks.view_id as node_id,
    stacks.primary_ids,
    stacks.position,
    stacks.is_applied,
    records.module,
    records.repo,
    records.path,
    records.line_start as line,
    records.blob_key as text_id,
    records.text_start,
    records.text_end
from stacks
inner join records on stacks.arch_id = records.view_id and stacks.arch_start = records.text_start
