with

classes as (
    select * from {{ ref('int_odoo_classes') }}
    where is_loaded
),

model_classes as (
    select * from {{ ref('int_odoo_model_classes') }}
    where is_loaded
),

defined as (
    select model, bool_or(kind = 'abstract') as is_abstract from classes
    where is_definer
    group by model
),

lacking_a_parent as (
    select parents.class_id
    from (select class_id, unnest(inherit || delegates) as model from classes) as parents
    anti join defined on parents.model = defined.model
)

select
    model_classes.model,
    flatten(list(classes.other_names)) as other_names
from model_classes
inner join classes on model_classes.class_id = classes.class_id
-- A mixin may name what only its heirs declare.
inner join defined on model_classes.model = defined.model and defined.is_abstract is not true
group by model_classes.model
having
    not bool_or(
        classes.has_python_base
        or classes.class_id in (select lacking_a_parent.class_id from lacking_a_parent)
    )
