with

modules as (
    select * from {{ ref('int_odoo_modules') }}
),

model_members as (
    select * from {{ ref('int_odoo_model_members') }}
    where is_loaded
),

definers as (
    select * from {{ ref('int_odoo_classes') }}
    where is_definer and is_imported
),

models as (
    select
        mentions.file_id,
        mentions.line,
        mentions.src_id,
        mentions.module_id,
        mentions.name,
        mentions.role,
        mentions.is_conditional,
        'model' as kind,
        arg_min(definers.module, definers.load_rank) as provider
    from {{ ref('int_odoo_mentions') }} as mentions
    inner join modules on mentions.module_id = modules.module_id
    inner join definers on mentions.name = definers.model
    where mentions.role in ('comodel', 'env') and mentions.is_required
    group by all
    having not bool_or(list_contains(modules.visible_ids, definers.module_id))
),

in_strings as (
    select file_id, line, src_id, module_id, name, model, role
    from {{ ref('int_odoo_member_steps') }}
    where is_required and line is not null
    group by all
    having not bool_or(is_visible)
),

used as (
    select * from in_strings
    union all by name
    select * from {{ ref('int_odoo_undeclared_attributes') }}
),

-- The module to depend on is the one that declares the member first.
members as (
    select
        used.*,
        if(bool_or(model_members.is_field), 'field', 'method') as kind,
        arg_min(modules.name, modules.load_rank) as provider
    from used
    semi join {{ ref('int_odoo_closed_models') }} as closed_models
        on
            used.model = closed_models.model
            and not list_contains(closed_models.other_names, used.name)
    inner join model_members on used.model = model_members.model and used.name = model_members.name
    inner join modules on model_members.module_id = modules.module_id
    where
        used.name not in (select framework.name from {{ ref('int_odoo_framework') }} as framework)
    group by all
),

united as (
    select * from models
    union all by name
    select * from members
)

select * from united
where
    module_id in (
        select coverage.module_id from {{ ref('int_odoo_coverage') }} as coverage
        where coverage.sees_all_code
    )
