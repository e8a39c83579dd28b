{%- set controllers = 'select symbol_id from int_odoo_controllers' -%}
{%- set files = '(select file_id from stg_symbols where node_id in (' ~ controllers ~ '))' -%}
{{ config(materialized='table', meta={'reach': {
    'stg_symbols': whole_if('node_id in (' ~ controllers ~ ')'),
    'stg_code_calls': whole_if('file_id in ' ~ files),
    'int_calls_resolved': whole_if(file_of('call_id') ~ ' in ' ~ files),
}}) }}

with

classes as (
    select * from {{ ref('int_odoo_classes') }}
),

members as (
    select * from {{ ref('int_odoo_members') }}
),

controllers as (
    select * from {{ ref('int_odoo_controllers') }}
),

model_links as (
    select * from {{ ref('int_odoo_model_links') }}
),

overrides as (
    select * from {{ ref('int_odoo_overrides') }}
)

select repo, class_id as src_id, file_node_id as dst_id, 'DEFINED_IN' as type
from classes

union all by name
select repo, symbol_id as src_id, class_id as dst_id, 'DECLARES' as type
from classes
where symbol_id is not null

union all by name
select
    repo,
    class_id as src_id,
    member_id as dst_id,
    'CONTAINS' as type,
    json_object('order', row_number() over (partition by class_id order by name_start) - 1) as attrs
from members
where is_field

union all by name
select repo, symbol_id as src_id, member_id as dst_id, 'DECLARES' as type
from members
where is_field and symbol_id is not null

union all by name
select repo, symbol_id as src_id, controller_id as dst_id, 'DECLARES' as type
from controllers

union all by name
select
    controllers.repo,
    controllers.controller_id as src_id,
    overridden.controller_id as dst_id,
    'OVERRIDES' as type
from controllers
inner join controllers as overridden on controllers.overridden_symbol_id = overridden.symbol_id

union all by name
select repo, src_id, dst_id, type, if(role is not null, json_object('roles', [role]), null) as attrs
from model_links

union all by name
select repo, src_id, dst_id, 'OVERRIDES' as type
from overrides
