with recursive

mentions as (
    select * from {{ ref('int_odoo_member_mentions') }}
),

comodels as (
    select * from {{ ref('int_odoo_comodels') }}
),

model_members as (
    select * from {{ ref('int_odoo_model_members') }}
),

members as (
    select * from {{ ref('int_odoo_members') }}
),

modules as (
    select * from {{ ref('int_odoo_modules') }}
),

-- A path depends on each field that it crosses, not only on the last.
steps (src_id, module_id, model, role, names) as (
    select
        src_id,
        module_id,
        model,
        role,
        names
    from mentions
    union
    select
        steps.src_id,
        steps.module_id,
        comodels.comodel as model,
        steps.role,
        steps.names[2:] as names
    from steps
    inner join comodels on steps.model = comodels.model and steps.names[1] = comodels.name
    where len(steps.names) > 1
),

named as (
    select
        steps.src_id,
        modules.repo,
        model_members.member_id as dst_id,
        if(len(steps.names) > 1 and steps.role = 'button', 'field', steps.role) as role,
        list_contains(modules.visible_ids, model_members.module_id) as is_visible
    from steps
    inner join model_members
        on steps.model = model_members.model and steps.names[1] = model_members.name
    inner join modules on steps.module_id = modules.module_id
    where
        (is_visible or model_members.is_loaded)
        and case
            when steps.role = 'button' and len(steps.names) = 1 then not model_members.is_field
            else model_members.is_field or steps.role = 'locator'
        end
    qualify
        row_number() over (
            partition by steps.src_id, steps.module_id, steps.model, steps.role, steps.names
            order by {{ odoo_nearest_first('is_visible', 'model_members') }}
        ) = 1
),

field_methods as (
    select
        member_id,
        repo,
        module_id,
        model,
        unnest(['compute', 'inverse', 'search']) as role,
        unnest([compute, inverse, search]) as method
    from members
    where coalesce(compute, inverse, search) is not null
),

united as (
    select * exclude (is_visible) from named
    union all by name
    -- Every override of such a method has a say in the field's value.
    select
        field_methods.member_id as src_id,
        field_methods.repo,
        model_members.member_id as dst_id,
        field_methods.role
    from field_methods
    inner join model_members
        on field_methods.model = model_members.model and field_methods.method = model_members.name
    where
        not model_members.is_field
        and (model_members.is_loaded or model_members.module_id = field_methods.module_id)
)

select
    repo,
    src_id,
    dst_id,
    list(distinct role order by role) as roles
from united
where src_id != dst_id
group by repo, src_id, dst_id
