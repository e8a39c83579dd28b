with

classes as (
    select distinct model from {{ ref('int_odoo_classes') }}
),

comodels as (
    select * from {{ ref('int_odoo_comodels') }}
),

-- `sale.order` is an `order` or a `sale_order`, and whatever the fields that lead to it are called.
words as (
    select
        model as holder,
        model,
        unnest([replace(model, '.', '_'), split_part(model, '.', -1)]) as name
    from classes
    union
    select model as holder, comodel as model, name from comodels
)

select distinct holder, model, {{ odoo_word('name') }} as word from words
