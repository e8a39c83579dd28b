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

member_links as (
    select * from {{ ref('int_odoo_member_links') }}
),

overrides as (
    select * from {{ ref('int_odoo_overrides') }}
)

select
    repo,
    class_id as src_id,
    file_node_id as dst_id,
    'DEFINED_IN' as type,
    null::json as attrs
from classes

union all
select repo, symbol_id, class_id, 'DECLARES', null
from classes
where symbol_id is not null

union all
select
    repo, class_id, member_id, 'CONTAINS', json_object(
        'order', row_number() over (partition by class_id order by name_start) - 1
    )
from members
where is_field

union all
select repo, symbol_id, member_id, 'DECLARES', null
from members
where is_field and symbol_id is not null

union all
select repo, symbol_id, controller_id, 'DECLARES', null
from controllers

union all
select controllers.repo, controllers.controller_id, overridden.controller_id, 'OVERRIDES', null
from controllers
inner join controllers as overridden on controllers.overridden_symbol_id = overridden.symbol_id

union all
select repo, src_id, dst_id, type, if(role is not null, json_object('roles', [role]), null)
from model_links

union all
select repo, src_id, dst_id, 'REFERENCES', json_object('roles', roles)
from member_links

union all
select repo, src_id, dst_id, 'OVERRIDES', null
from overrides
