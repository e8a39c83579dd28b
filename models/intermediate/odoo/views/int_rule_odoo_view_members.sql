{{ config(materialized='table') }}

with

faulty as (
    select * from {{ ref('int_odoo_view_member_faults') }}
),

model_members as (
    select * from {{ ref('int_odoo_model_members') }}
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
            then format(
                'A button cannot call the private method `{}`. Add a public one.', faulty.name
            )
        when 'undeclared_dependency'
            then format(
                'The {} `{}.{}` comes from `{}`, which `{}` does not depend on. {}',
                faulty.kind, faulty.model, faulty.name, faulty.provider, faulty.module,
                faulty.advice
            )
        else format(
            'The model `{}` has no {} `{}`. {}',
            faulty.model, faulty.kind, faulty.name,
            coalesce(
                'Did you mean `' || similar_names.similar_name || '`?',
                'Declare it, or remove this use.'
            )
        )
    end as message
from faulty
left join similar_names on faulty.model = similar_names.model and faulty.name = similar_names.name

union all
select
    views.repo,
    views.path,
    names.line,
    'unknown_model' as rule,
    'error' as severity,
    'No module defines the model `' || names.name || '`. Correct the name, or add its module.'
        as message
from {{ ref('int_odoo_unresolved_names') }} as names
inner join {{ ref('int_odoo_views') }} as views on names.src_id = views.view_id
where names.role = 'model' and names.reason = 'missing'
