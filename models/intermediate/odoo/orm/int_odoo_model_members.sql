with

model_classes as (
    select * from {{ ref('int_odoo_model_classes') }}
),

members as (
    select * from {{ ref('int_odoo_members') }}
)

select
    model_classes.*,
    members.* exclude (model, class_id, module_id)
from model_classes
inner join members on model_classes.class_id = members.class_id
-- Delegation hands on fields, and no methods.
where members.member_id is not null and (members.is_field or not model_classes.is_delegated)
