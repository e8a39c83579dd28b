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

model_uses as (
    select * from {{ ref('int_odoo_model_uses') }}
),

views as (
    select * from {{ ref('int_odoo_views') }}
)

select
    class_id as src_id,
    module_id,
    unnest(inherit) as model,
    'INHERITS_FROM' as type,
    load_rank as named_at
from classes

union all by name
select class_id as src_id, module_id, model, 'OVERLAYS' as type
from classes
where not is_definer and edit_policy = 'editable'

union all by name
select distinct class_id as src_id, module_id, model, 'REMOVES' as type
from members
where is_delete_hook

union all by name
select
    class_id as src_id,
    module_id,
    unnest(delegates) as model,
    'REFERENCES' as type,
    'delegates' as role
from classes

union all by name
select
    members.member_id as src_id,
    members.module_id,
    coalesce(members.comodel, comodels.comodel) as model,
    'REFERENCES' as type,
    'comodel' as role
from members
left join comodels on members.model = comodels.model and members.name = comodels.name
where members.is_field

union all by name
select view_id as src_id, module_id, model, 'REFERENCES' as type, 'model' as role
from views

union all by name
select * from model_uses
