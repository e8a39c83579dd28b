with

classes as (
    select * from {{ ref('int_odoo_classes') }}
),

members as (
    select * from {{ ref('int_odoo_members') }}
),

comodels as (
    select * from {{ ref('int_odoo_comodels') }}
),

views as (
    select * from {{ ref('int_odoo_views') }}
)

select
    class_id as src_id,
    module_id,
    unnest(inherit) as model,
    'INHERITS_FROM' as type,
    null as role
from classes

union all
select class_id, module_id, unnest(delegates), 'REFERENCES', 'delegates'
from classes

union all
select class_id, module_id, model, 'OVERLAYS', null
from classes
where not is_definer and edit_policy = 'editable'

union all
select distinct class_id, module_id, model, 'REMOVES', null
from members
where is_delete_hook

union all
select
    members.member_id,
    members.module_id,
    coalesce(members.comodel, comodels.comodel),
    'REFERENCES',
    'comodel'
from members
left join comodels on members.model = comodels.model and members.name = comodels.name
where members.is_field

union all
select view_id, module_id, model, 'REFERENCES', 'model'
from views
