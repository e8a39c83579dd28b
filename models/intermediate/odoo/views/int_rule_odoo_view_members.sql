{{ config(materialized='table') }}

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
    semi join mentions on member_steps.src_id = mentions.src_id and member_steps.line = mentions.line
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

model_members as (
    select * from {{ ref('int_odoo_model_members') }}
),

closed_models as (
    select * from {{ ref('int_odoo_closed_models') }}
),

coverage as (
    select * from {{ ref('int_odoo_coverage') }}
),

faulty as (
    select
        steps.*,
        views.repo,
        views.path,
        modules.name as module,
        providers.name as provider,
        {{ odoo_dependency_advice('providers', 'modules') }} as advice,
        {{ odoo_dependency_on('providers', 'modules', 'coverage') }} as dependency,
        if(steps.role = 'button', 'method', 'field') as kind
    from steps
    inner join views on steps.src_id = views.view_id
    inner join modules on steps.module_id = modules.module_id
    inner join coverage on steps.module_id = coverage.module_id and coverage.sees_all_code
    inner join closed_models on steps.model = closed_models.model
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
),

similar_names as (
    select
        faulty.model,
        faulty.name,
        arg_max(
            model_members.name,
            (jaro_winkler_similarity(faulty.name, model_members.name), model_members.name)
        ) as similar_name
    from faulty
    inner join model_members
        on faulty.model = model_members.model and model_members.is_field = (faulty.kind = 'field')
    where
        model_members.is_loaded
        and 4 * damerau_levenshtein(faulty.name, model_members.name) <= length(faulty.name)
    group by faulty.model, faulty.name
)

select
    faulty.repo,
    faulty.path,
    faulty.line,
    case
        when faulty.dst_id is null then 'unknown_' || faulty.kind
        when faulty.role = 'button' and starts_with(faulty.name, '_') then 'private_method'
        else 'undeclared_dependency'
    end as rule,
    -- Odoo installs some modules unasked, so the view may well work without the dependency.
    if(rule = 'undeclared_dependency' and faulty.dependency = 'automatic', 'warning', 'error')
        as severity,
    case rule
        when 'private_method'
            then 'A button cannot call the private method `' || faulty.name || '`. Add a public one.'
        when 'undeclared_dependency'
            then 'The ' || faulty.kind || ' `' || faulty.model || '.' || faulty.name
                || '` comes from `' || faulty.provider || '`, which `' || faulty.module
                || '` does not depend on. ' || faulty.advice
        else
            'The model `' || faulty.model || '` has no ' || faulty.kind || ' `' || faulty.name
            || '`. ' || coalesce(
                'Did you mean `' || similar_names.similar_name || '`?', 'Declare it, or remove this use.'
            )
    end as message
from faulty
left join similar_names on faulty.model = similar_names.model and faulty.name = similar_names.name
