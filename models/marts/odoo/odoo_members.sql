{{ config(materialized='table') }}

select
    model,
    name,
    if(is_field, 'field', 'method') as kind,
    member_id as node_id,
    class_id,
    line_start as line,
    symbol_id,
    body = 'extends' as calls_super
from {{ ref('int_odoo_members') }}
where member_id is not null
order by model, name, path, line
