with

mentions as (
    select src_id, line from {{ ref('int_odoo_view_mentions') }}
    where is_required
    group by src_id, line
    having bool_and(is_certain)
),

-- A locator that names no field has a finding of its own.
steps as (
    select member_steps.*
    from {{ ref('int_odoo_member_steps') }} as member_steps
    semi join mentions
        on member_steps.src_id = mentions.src_id and member_steps.line = mentions.line
    where
        member_steps.is_required
        and member_steps.role != 'locator'
        and member_steps.name not in ({{ odoo_framework_members() }})
),

views as (
    select * from {{ ref('int_odoo_views') }}
),

modules as (
    select * from {{ ref('int_odoo_modules') }}
),

members as (
    select * from {{ ref('int_odoo_members') }}
),

closed_models as (
    select * from {{ ref('int_odoo_closed_models') }}
),

framework as (
    select * from {{ ref('int_odoo_framework') }}
    where kind = 'member'
),

coverage as (
    select * from {{ ref('int_odoo_coverage') }}
)

select
    steps.*,
    views.repo,
    views.path,
    modules.name as module,
    providers.name as provider,
    {{ odoo_dependency_advice('providers', 'modules') }} as advice,
    {{ odoo_dependency_on('providers', 'modules', 'coverage') }} as dependency,
    if(steps.role in ('button', 'invokes'), 'method', 'field') as kind
from steps
inner join views on steps.src_id = views.view_id
inner join modules on steps.module_id = modules.module_id
inner join coverage on steps.module_id = coverage.module_id and coverage.sees_all_code
inner join closed_models on steps.model = closed_models.model
anti join framework
    on steps.name = framework.name and (modules.series >= framework.dropped_in) is not true
left join members on steps.dst_id = members.member_id
left join modules as providers on members.module_id = providers.module_id
where
    not list_contains(closed_models.other_names, steps.name)
    -- Records in a database can make fields too, all with this prefix.
    and not starts_with(steps.name, 'x_')
    and (
        steps.dst_id is null
        or (steps.role = 'button' and starts_with(steps.name, '_'))
        or dependency in ('undeclared', 'automatic')
    )
