{{ config(materialized='table') }}

with

model_classes as (
    select * from {{ ref('int_odoo_model_classes') }}
),

classes as (
    select * from {{ ref('int_odoo_classes') }}
)

select
    model_classes.model,
    (row_number() over (partition by model_classes.model order by model_classes.position))::integer
        as position,
    case
        when model_classes.is_delegated then 'delegated'
        when classes.model != model_classes.model then 'inherited'
        when classes.is_definer then 'defines'
        else 'extends'
    end as role,
    classes.class_id as node_id,
    classes.short_name as class_name,
    classes.model as class_model,
    classes.repo,
    classes.module,
    classes.edit_policy,
    classes.path,
    classes.line_start as line
from model_classes
inner join classes on model_classes.class_id = classes.class_id
where model_classes.is_loaded
order by model_classes.model, position
