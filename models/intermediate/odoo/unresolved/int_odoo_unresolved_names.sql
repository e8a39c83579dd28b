{{ config(materialized='table') }}

with

steps as (
    select * from {{ ref('int_odoo_member_steps') }}
),

views as (
    select * from {{ ref('int_odoo_views') }}
),

model_members as (
    select * from {{ ref('int_odoo_model_members') }}
),

mentions as (
    select * from {{ ref('int_odoo_mentions') }}
    where role in ('inherit', 'delegates', 'comodel', 'model', 'env')
),

modules as (
    select * from {{ ref('int_odoo_modules') }}
),

definers as (
    select * from {{ ref('int_odoo_classes') }}
    where is_definer
),

coverage as (
    select * from {{ ref('int_odoo_coverage') }}
),

closed_models as (
    select * from {{ ref('int_odoo_closed_models') }}
),

models_found as (
    select wanted.module_id, wanted.name
    from (select distinct module_id, name from mentions) as wanted
    inner join modules on wanted.module_id = modules.module_id
    inner join definers on wanted.name = definers.model
    where definers.is_loaded or {{ odoo_is_visible('modules', 'definers') }}
),

shown_models as (
    select distinct views.root_id, steps.model
    from steps
    inner join views on steps.src_id = views.view_id
),

-- A locator may lead into any sub-view of the view that is extended.
in_other_subviews as (
    select steps.src_id, steps.name
    from steps
    inner join views on steps.src_id = views.view_id and views.parent_id is not null
    inner join shown_models on views.root_id = shown_models.root_id
    inner join model_members
        on shown_models.model = model_members.model and steps.name = model_members.name
    where steps.dst_id is null and model_members.is_loaded
    group by steps.src_id, steps.name
),

framework as (
    select name from {{ ref('int_odoo_framework') }}
    where kind = 'member'
),

-- An override of `create` or `write` may take a key out of the values before the ORM sees it.
removed_keys as (
    select distinct model_classes.model, guards.name
    from {{ ref('stg_odoo_guards') }} as guards
    inner join {{ ref('int_odoo_classes') }} as classes on guards.file_id = classes.file_id
    inner join {{ ref('int_odoo_model_classes') }} as model_classes
        on classes.class_id = model_classes.class_id
    where guards.is_removed
),

unlinked as (
    select
        steps.*,
        'REFERENCES' as type,
        if(steps.model is not null, [steps.model], []) as sought_in,
        steps.name in ({{ odoo_framework_members() }})
        or (steps.role in ('rpc', 'button', 'invokes') and steps.name in (from framework))
            as is_framework,
        not list_contains(closed_models.other_names, steps.name)
        and (steps.role != 'writes' or removed_keys.name is null)
        and in_other_subviews.name is null as is_closed
    from steps
    left join closed_models on steps.model = closed_models.model
    left join removed_keys on steps.model = removed_keys.model and steps.name = removed_keys.name
    left join in_other_subviews
        on steps.src_id = in_other_subviews.src_id and steps.name = in_other_subviews.name
    where steps.dst_id is null and steps.line is not null

    union all by name
    select
        mentions.*,
        case mentions.role
            when 'inherit' then 'INHERITS_FROM' when 'env' then 'USES' else 'REFERENCES'
        end as type,
        true as is_closed
    from mentions
    anti join models_found
        on mentions.module_id = models_found.module_id and mentions.name = models_found.name
)

select
    unlinked.file_id,
    unlinked.line,
    unlinked.src_id,
    unlinked.name,
    unlinked.type,
    unlinked.sought_in,
    unlinked.role,
    unlinked.is_conditional,
    case
        when unlinked.is_framework then 'external'
        -- Records in a database can make models and fields too, all with this prefix.
        when starts_with(unlinked.name, 'x_') then 'unknown'
        when unlinked.is_required and unlinked.is_closed and coverage.sees_all_code then 'missing'
        else 'unknown'
    end as reason
from unlinked
inner join coverage on unlinked.module_id = coverage.module_id
